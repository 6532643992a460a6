// The terminal interface.

export { loadPlayers } from "./play/players.ts";
export { followTranscript, transcript } from "./replay/transcript.ts";
export { sceneText } from "./scene/scene-text.tsx";
export { openPlay, openViewer } from "./screens.tsx";
