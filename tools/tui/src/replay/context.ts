import type { ToolContext } from "@turnlog/presenter";
import type { Shell } from "../terminal/screen.ts";
import type { Foreground } from "../widgets/dialog.ts";

/** What the viewer's parts work with: the presenter's context, with the terminal's dialogs and screens. */
export interface ViewerContext extends ToolContext {
  readonly notices: Foreground;
  readonly host: Shell;
}
