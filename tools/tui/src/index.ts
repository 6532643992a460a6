// The terminal interface, as `#tui`. Ink is loaded only when a screen opens.

export { openPlay, openViewer } from "./open.ts";
export { HUMAN, loadPlayers, type Players, playersOfRecord } from "./play/players.ts";
export type { Sitting } from "./play/session.ts";
export { ReplayScreen } from "./replay/replay-screen.ts";
export { followTranscript, transcript } from "./replay/transcript.ts";
export type { Reel } from "./replay/viewpoint.ts";
