/**
 * Runs an unchanged boardgame.io game under turnlog's tools. It needs Node, and the project's own boardgame.io.
 * @packageDocumentation
 */

export { fromBoardgameIO } from "./adapter.ts";
export type * from "./types.ts";
