import { ReplayScreen, type ViewerOptions } from "./replay/replay-screen.ts";
import { inTerminal } from "./terminal/terminal.ts";

/** Shows a record until the person leaves. */
export function openViewer(options: ViewerOptions): Promise<void> {
  return inTerminal((shell) => new ReplayScreen(shell, options));
}
