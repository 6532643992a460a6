/**
 * Bots: the built-in ones, programs in any language, the loop that plays a match, and an arena that rates them.
 * @packageDocumentation
 */

export * from "../index.ts";
export type { ExecOptions } from "../remote/channel-bot.ts";
export { execBot } from "./exec-bot.ts";
