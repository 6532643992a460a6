import type { Game, Outcome, Tagged, Teams } from "@turnlog/engine";

/** What a remote bot is told when a match begins. */
export interface RemoteStart {
  readonly game: Game;
  /** The bot's seat. */
  readonly player: number;
  /** How many seats there are. */
  readonly players: number;
  /** The sides, as lists of seats. */
  readonly teams: Teams;
  /** A seed for the seat's own dice, which does not foretell the match's. */
  readonly botSeed: string;
}

/** Who waits for a bot's answer. */
export interface TurnListener {
  /** Aborted when the answer is no longer wanted. */
  readonly signal?: AbortSignal | undefined;
  /** Set to the bot's note, if it makes one. */
  note?: unknown;
}

/** A remote bot in one match. */
export interface RemotePlayer {
  /** Its command, which has yet to be checked. A rejection is its failure. */
  choose(turn: RemoteTurn, listener?: TurnListener): Promise<unknown>;
  /** It is done with this match. Without `end` the match was taken back, and a turn may be under way. */
  leave(end?: RemoteEnd): void;
  /** In place of `leave`, when its command was refused. Gives lines to add to the reason, such as its last output. */
  expel?(): Promise<string>;
  /** Set for another program, whose turns are numbered without the steps that its seat has not seen. */
  readonly isProgram?: boolean;
  /** Whether it has ended through no fault of its own, and may be started again. */
  isLost?(): boolean;
}

/** What a seat can see. */
export interface BotView {
  readonly view: object;
  /** The events since the seat's last turn. */
  readonly events: readonly Tagged[];
}

/** What a remote bot is given when it must act. */
export interface RemoteTurn extends BotView {
  /** The number of the step to be played. */
  readonly id: number;
  readonly legal: readonly Tagged[];
  /** How long it may think, if there is a limit. */
  readonly deadlineMs?: number;
}

/** What a remote bot is told when a match is over. */
export interface RemoteEnd extends BotView {
  /** `null` if the match was left unfinished. */
  readonly outcome: Outcome | null;
}
