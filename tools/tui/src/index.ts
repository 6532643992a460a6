// The terminal interface, as `#tui`. Ink is loaded only when a screen opens.

export { openViewer } from "./open.ts";
export type { Reel } from "./replay/playhead.ts";
export { transcriptEnd, transcriptSteps, transcriptTitle } from "./replay/transcript.ts";
