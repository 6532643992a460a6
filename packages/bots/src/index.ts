/**
 * Bots: the built-in ones, programs in any language, the loop that plays a match, and an arena that rates them.
 * @packageDocumentation
 */

export { randomBot } from "./built-in/random.ts";
export { errorEnding } from "./play/endings.ts";
export { type PlayOptions, playMatch } from "./play/play-match.ts";
export {
  type GeneralBot,
  type RemoteBot,
  type RemoteEnd,
  type RemotePlayer,
  type RemoteStart,
  type RemoteTurn,
  type Seat,
  type Sight,
  withOptions,
} from "./play/seat.ts";
