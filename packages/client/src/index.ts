/**
 * A player's side of a match, on a server or in the page, for browsers and Node.
 * @packageDocumentation
 */

export { connect, type ServerConnection } from "./connect.ts";
export type { InputQueue, InputState } from "./input-queue.ts";
export { type LocalClient, type LocalOptions, playLocally } from "./local-match.ts";
export type {
  ConnectionState,
  GameCommand,
  GameEvent,
  GameView,
  MatchClient,
  RemoteClient,
  Snapshot,
} from "./match-client.ts";
export { type MatchScreen, type ScreenOptions, type ScreenSnapshot, showMatch } from "./match-screen.ts";
export type {
  Admission,
  CreatedMatch,
  CreateOptions,
  GameIntro,
  InvitationInfo,
  MatchInfo,
  MatchStatus,
  MatchText,
  Occupant,
  PlayFromOptions,
  PlayReply,
  SeatLabel,
  SeatView,
  StartOptions,
  StepSentences,
  TimeLimit,
} from "./protocol.ts";
export type { JoinOptions } from "./remote-match.ts";
export { ServerError } from "./server-error.ts";
export { type BotWorker, runBot, workerBot } from "./worker-bot.ts";
