import type { DeepReadonly } from "@turnlog/base";
import type { Departure, Offer, Outcome, Refusal, Tagged, Viewer } from "@turnlog/engine";

/** Where a match stands, as one viewer may see it. */
export interface SeatView<View = object, Command = Tagged> {
  /** How many steps have been played. */
  readonly step: number;
  /** What the viewer may see of the state. */
  readonly view: DeepReadonly<View>;
  /** The seats that may act. */
  readonly active: readonly number[];
  /** The commands that the viewer may send. */
  readonly legal: readonly Command[];
  /** `null` until the end. */
  readonly outcome: Outcome | null;
  /** The seat whose leaving gave the match to the other side, if it ended so. */
  readonly forfeited?: number;
  /** The other seats that have left, if any have. */
  readonly left?: readonly Omit<Departure, "reason">[];
}

/** A step in words. */
export interface StepSentences {
  /** Counts from 1. */
  readonly step: number;
  /** The seat that played it. */
  readonly player: number;
  /** It is left out if the viewer may not see the command. */
  readonly command?: string;
  /** The events that the viewer may see and the game has words for. */
  readonly events: readonly string[];
}

/** What a viewer's copy of a match's events lacks. */
export interface NewEvents<Event = Tagged> {
  /** The last step of the copy that still stands. Those after it were taken back. */
  readonly from: number;
  /** Those of the steps after `from`. */
  readonly events: readonly DeepReadonly<Event>[];
  /** How many of them belong to each step. */
  readonly eventCounts: readonly number[];
}

/** What a page that lacks the rules needs in order to put a match into words. */
export interface MatchText<Command extends Tagged = Tagged> {
  /** One for each step. */
  readonly sentences: readonly StepSentences[];
  /** Each of `legal`, in words. */
  readonly labels: readonly string[];
  /** What the seat is asked, field by field, if the game says. */
  readonly offers?: readonly Offer<Command>[];
  /** The outcome, in words. */
  readonly result?: string;
}

/** Who is at a match, and how often it has changed. */
export interface MatchStatus {
  /** Who is looking. */
  readonly player: Viewer;
  /** Grows with every step, undo and forfeit. */
  readonly revision: number;
  /** Who plays each seat. */
  readonly names: readonly string[];
  /** The seats that have a subscriber. */
  readonly connected: readonly number[];
  /** For each seat its bot, or `null`. It is left out if there are none. */
  readonly bots?: readonly (string | null)[];
  /** With a time limit: for each seat the time that it had left when this was sent, or `null` while its clock stands. */
  readonly timeLeftMs?: readonly (number | null)[];
}

/** The notification `update`. */
export interface Update extends SeatView, NewEvents, MatchStatus, Partial<MatchText> {}

/** What came of a command. */
export type PlayReply = { readonly revision: number; readonly step: number } & (
  | { readonly ok: true }
  | { readonly ok: false; readonly refusal: Refusal }
);

/** How to create a match on a server. */
export interface CreateOptions {
  /** The name of a game that the server has. */
  readonly game: string;
  /** By default a new one, which only the host can learn. */
  readonly seed?: string;
  /** As the game's schema takes it. */
  readonly setup?: unknown;
  /** Who plays each seat. */
  readonly names?: readonly string[];
  /** For each seat a bot's name, or `null` for a person. */
  readonly bots?: readonly (string | null)[];
  /** A person who takes longer over a step leaves the match. The clocks start with the match's first step. */
  readonly timeLimit?: { readonly turnMs: number };
}

/** A new match. Its tokens are shown only this once. */
export interface CreatedMatch {
  /** Its id. */
  readonly match: string;
  /** How many seats it has. */
  readonly players: number;
  /** The host's may do and see everything, and the spectators' only what the public may. */
  readonly tokens: { readonly host: string; readonly seats: readonly string[]; readonly spectator: string };
}
