/**
 * React hooks over `turnlog/client`.
 * @packageDocumentation
 */

// Each hook has its own file, so that a bundler can keep the engine out of the chunk that only plays through a server.
export { type LiveSnapshot, useLocalMatch, useMatch, useRemoteMatch } from "./hooks.ts";
