import type { DeepReadonly } from "@turnlog/base";
import type { Clock, Color, Departure, Offer, Outcome, Refusal, Tagged, Viewer } from "@turnlog/engine";

export const MAX_NAME_LENGTH = 40;

/** Where a match stands, as one viewer may see it. */
export interface SeatView<View = object, Command = Tagged> {
  /** How many steps the viewer has seen. */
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
  /** The seats that have left, if any have: why, after which step, and whether a bot stands in. */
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
  /** Grows with every step, undo and departure that the viewer sees. */
  readonly revision: number;
  /** Who plays each seat. */
  readonly names: readonly string[];
  /** The seats that have a subscriber. */
  readonly connected: readonly number[];
  /** For each seat its bot, or `null`. It is left out if there are none. */
  readonly bots?: readonly (string | null)[];
  /** With a time limit: for each seat the time that it had left when this was sent, or `null` while its clock stands. */
  readonly timeLeftMs?: readonly (number | null)[];
  /** With a bank: what each seat had in it when its turn began. `timeLeftMs` includes that. */
  readonly bankMs?: readonly number[];
  /** In a match made by `start`: the seats whose invitations nobody has taken. */
  readonly emptySeats?: readonly number[];
  /** In a match made by `start`: the seats that the creator took from an earlier holder, who may have seen their secrets. */
  readonly reinvitedSeats?: readonly number[];
  /** In a match made by `start`: whether someone has asked for a rematch. */
  readonly hasRematch?: boolean;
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
  /** A person who runs out of time leaves the match. The clocks start with the match's first step. */
  readonly timeLimit?: TimeLimit;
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

/** How long a person may take. */
export interface TimeLimit {
  /** The time for each step. */
  readonly turnMs: number;
  /** Each seat's time for the whole match, on which it draws when it overruns a step's. */
  readonly bankMs?: number;
}

/** Who is to sit in a seat: the match's creator, someone with an invitation, or a bot. */
export type Occupant =
  { readonly kind: "me" | "friend"; readonly name?: string } | { readonly kind: "bot"; readonly name: string };

/** How to start a match that has no host, in which nobody can see another's secrets. */
export interface StartOptions extends Partial<TimeLimit> {
  /** The name of a game that the server has. */
  readonly game: string;
  /** As the game's schema takes it. */
  readonly setup?: unknown;
  /** Who sits in each seat. */
  readonly seats: readonly Occupant[];
  /** Only for a match with no friend in it. */
  readonly seed?: string;
  /** A random secret of 16 to 200 characters that this device keeps. The server knows the creator again by it. */
  readonly key: string;
}

/** How to start a private match from a step of a finished one, or of a record that `turnlog web` was given. */
export type PlayFromOptions = ({ readonly match: string; readonly token: string } | { readonly record: string }) & {
  /** How many steps to keep, of all that were played. */
  readonly at: number;
  /** The caller's seat. */
  readonly seat: number;
  /** The caller's name. */
  readonly name?: string;
  /** The bot in every other seat. By default the one that stands in for a seat that leaves. */
  readonly bot?: string;
  /** New dice from there on. By default they are the same. */
  readonly seed?: string;
  /** As for `start`. */
  readonly key: string;
};

/** What an invitation leads to. */
export interface InvitationInfo {
  /** The match's game. */
  readonly game: GameIntro;
  /** Who sits where. */
  readonly seats: readonly SeatLabel[];
  /** The seat that it is for. */
  readonly seat: number;
  /** Whether the caller's key is the creator's, who would take the friend's seat by accepting. */
  readonly isCreator: boolean;
  /** Whose key has taken the seat, if any has. */
  readonly takenBy?: "you" | "another";
}

/** A way into a match: a token for each of the caller's seats, or else a spectator's. */
export interface Admission {
  /** The match's id. */
  readonly match: string;
  /** In the order of their seats. */
  readonly tokens: readonly string[];
}

/** What can be said of a game before any match of it. */
export interface GameIntro {
  /** The name that the server knows it by. */
  readonly name: string;
  /** What it is, in a line. */
  readonly summary?: string;
  /** Its rules in short, a paragraph each. */
  readonly howToPlay: readonly string[];
}

/** A seat, as a screen names it. */
export interface SeatLabel {
  /** The game's name for it: "Blue". */
  readonly name: string;
  /** With who plays it: "Blue (mcts)". */
  readonly label: string;
  /** The game's colour for it. */
  readonly color: Color;
}

/** What stays the same through a match, for the holder of one token. */
export interface MatchInfo {
  /** The match's game. */
  readonly game: GameIntro;
  /** Who sits where. */
  readonly seats: readonly SeatLabel[];
  /** The token's seat. A spectator has none. */
  readonly seat?: number;
  /** Whether the game hides anything from its players. */
  readonly hasSecrets: boolean;
  /** Whether a friend plays in it. Then nobody may undo. */
  readonly isShared: boolean;
  /** The setup as its creator gave it. The other players get it too, unless the game has secrets. */
  readonly setup?: unknown;
  /** Whether the game has keys of its own. */
  readonly hasControls: boolean;
  /** The clock of the game's controls, if they have one. */
  readonly clock?: Clock;
  /** The types of the commands that a seat may send out of turn. */
  readonly anytime: readonly string[];
  /** A token to pass on to spectators. The seats of a match made by `create` have none. */
  readonly spectatorToken?: string;
  /** For the creator alone: the seats that are for friends, taken or not. */
  readonly friendSeats: readonly number[];
  /** For the creator alone: the code that lets a friend take each empty seat. */
  readonly invitations: readonly { readonly seat: number; readonly code: string }[];
}
