import type { Bot, BotPlayer, BotStart, Game, Outcome, Tagged } from "turnlog";

/** Who plays a seat: a function in this thread, or a program elsewhere. */
export type Seat<View = object, Command = Tagged, Event = Tagged, State = View> =
  Bot<View, Command, Event, State> | RemoteBot;

/** A bot that can play any game. */
export type GeneralBot = <View, Command, Event, State>(start: BotStart) => BotPlayer<View, Command, Event, State>;

/** A bot that runs outside this thread, where a deadline can stop it. It is kept for many matches. */
export interface RemoteBot {
  /** Takes a seat in a match. A rejection is a forfeit. */
  join(start: RemoteStart): Promise<RemotePlayer>;
  /** Ends all that it has started. */
  close(): Promise<void>;
}

/** What a remote bot is told when a match begins. */
export interface RemoteStart {
  readonly game: Game;
  /** The bot's seat. */
  readonly player: number;
  /** How many seats there are. */
  readonly players: number;
  /** A seed for the seat's own dice, which does not foretell the match's. */
  readonly botSeed: string;
}

/** A remote bot in one match. */
export interface RemotePlayer {
  /** Its command, which has yet to be checked. A rejection is a forfeit. */
  choose(turn: RemoteTurn): Promise<unknown>;
  /** It is done with this match. Without `end` the match was taken back, and a turn may be under way. */
  leave(end?: RemoteEnd): void;
  /** In place of `leave`, when its command was refused. Gives lines to add to the reason, such as its last output. */
  expel?(): Promise<string>;
}

/** What a seat can see. */
export interface Sight {
  readonly view: object;
  /** The events since the seat's last turn. */
  readonly events: readonly Tagged[];
}

/** What a remote bot is given when it must act. */
export interface RemoteTurn extends Sight {
  /** The number of the step to be played. */
  readonly id: number;
  readonly legal: readonly Tagged[];
  /** How long it may think, if there is a limit. */
  readonly deadlineMs?: number;
}

/** What a remote bot is told when a match is over. */
export interface RemoteEnd extends Sight {
  /** `null` if the match was left unfinished. */
  readonly outcome: Outcome | null;
}

/** A bot with options, as a spec gives them: `withOptions(mctsBot, { iterations: 500 })`. */
export function withOptions(bot: GeneralBot, options: BotStart["options"]): GeneralBot;
export function withOptions<View, Command, Event, State>(
  bot: Bot<View, Command, Event, State>,
  options: BotStart["options"],
): Bot<View, Command, Event, State>;
export function withOptions(bot: Bot, options: BotStart["options"]): Bot {
  return (start) => bot({ ...start, options: { ...options, ...start.options } });
}
