/**
 * React hooks over `turnlog/client`.
 * @packageDocumentation
 */

// Each hook has its own file, so that a bundler can keep the engine out of the chunk that only plays through a server.
export { useInputState } from "./use-input-state.ts";
export { useLocalMatch } from "./use-local-match.ts";
export { type LiveSnapshot, useMatch } from "./use-match.ts";
export { useMatchScreen } from "./use-match-screen.ts";
export { useRemoteMatch } from "./use-remote-match.ts";
