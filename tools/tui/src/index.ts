// The terminal interface.

export { openPlay, openViewer } from "./open.ts";
export { loadPlayers } from "./play/players.ts";
export { followTranscript, sceneText, transcript } from "./replay/transcript.ts";
