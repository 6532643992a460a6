import type { RecordedMatch } from "@turnlog/presenter";
import { PlayScreen } from "./play/play-screen.ts";
import { ReplayScreen, type ViewerOptions } from "./replay/replay-screen.ts";
import { inTerminal } from "./terminal/terminal.ts";

/** Shows a record until the person leaves. */
export function openViewer(options: ViewerOptions): Promise<void> {
  return inTerminal((shell) => new ReplayScreen(shell, options));
}

/** Lets people play until they leave. However that happens, the record is closed, and so are the bots. */
export function openPlay(recorded: RecordedMatch, onFork: ViewerOptions["onFork"]): Promise<void> {
  return inTerminal(
    (shell) =>
      new PlayScreen(shell, recorded, { review: (options) => new ReplayScreen(shell, { ...options, onFork }) }),
  );
}
