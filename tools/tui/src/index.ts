// The terminal interface, as `#tui`. Ink is loaded only when a screen opens.

export { openPlay, openViewer } from "./open.ts";
export { loadPlayers } from "./play/players.ts";
export { ReplayScreen } from "./replay/replay-screen.ts";
export { followTranscript, sceneText, transcript } from "./replay/transcript.ts";
