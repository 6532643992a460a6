import { type DeepReadonly, isContainer } from "@turnlog/base";
import type { Random } from "./random.ts";

/** What every command and event has: a `type` that tells it from the others. */
export interface Tagged {
  readonly type: string;
}

/** Whether a value has the least that every command and event has. */
export function isTagged(value: unknown): value is Tagged {
  return isContainer(value) && typeof value.type === "string";
}

/** Why a command is not allowed: a stable `code` for programs, and a `message` for the player. */
export interface Refusal {
  /** Such as `"column-full"`. */
  readonly code: string;
  /** It goes to the seat as it is, so keep secrets out of it. */
  readonly message: string;
}

/** How a match ended. No winners is a draw or, in a solo or cooperative game, a loss. */
export interface Outcome {
  /** The seats that won: one, several or none. */
  readonly winners: readonly number[];
  /** One for each seat; higher is better. */
  readonly scores?: readonly number[];
}

/** The sides of a match, as lists of seats. Every seat is on exactly one. */
export type Teams = readonly (readonly number[])[];

/** What a game is played for: to win, or for the `scores` of its outcome, as poker is for chips. */
export type Metric = "wins" | "score";

/** A seat that is leaving a match, and why. */
export interface Leaving {
  readonly player: number;
  /** It resigned, it ran out of time, or its bot failed. */
  readonly cause: "resigned" | "timeout" | "fault";
  /** What went wrong. It may quote a secret, so in a game with secrets it is for `"all"` alone. */
  readonly reason?: string;
}

/** A seat that has left a match which went on, or which the game's `resign` ended. */
export interface Departure extends Leaving {
  /** How many steps had been played, the seat's `resign` included. */
  readonly step: number;
  /** Whether a bot plays on in its place, because no `resign` was played for it. */
  readonly standIn: boolean;
}

/** Who is looking: a seat, a spectator who sees no secret, or a debugger who sees them all. */
export type Viewer = number | "public" | "all";

/** What `resolve` works with. `state` is live: it shows each event as soon as that is emitted. */
export interface Context<State, Event> {
  /** Read it, and change it only by `emit`. */
  readonly state: DeepReadonly<State>;
  /** The seat that sent the command. */
  readonly player: number;
  /** The match's dice. */
  readonly random: Random;
  /** States a fact, and reduces it into `state` before it returns. */
  readonly emit: (event: DeepReadonly<Event>) => void;
  /** True if nobody will read this step's events, as in a playout. What `reduce` does not need may then be left out. */
  readonly isUnwatched?: boolean;
}

/** An accepted command and the events that came of it. */
export interface Step<Command = Tagged, Event = Tagged> {
  /** Counts from 1; step 0 is the start. */
  readonly step: number;
  /** The seat that sent the command. */
  readonly player: number;
  /** As the rules got it, after its schema's defaults and transforms. */
  readonly command: DeepReadonly<Command>;
  /** The command as it was sent. It is here only if sending `command` again would mean something else. */
  readonly input?: Tagged;
  /** At least one, in the order emitted, with every secret. */
  readonly events: readonly DeepReadonly<Event>[];
  /** The position of the match's random stream after the step. */
  readonly draws: number;
  /** Why the command was sent, as JSON, if a bot said. It may tell secrets: it is for its own seat and `"all"` alone. */
  readonly note?: unknown;
}

/** A step with the states on both sides of it, as `stepInvariants` see it. */
export interface Transition<State, Command, Event> {
  /** The state in which the command was sent. */
  readonly before: DeepReadonly<State>;
  /** The seat that sent it. */
  readonly player: number;
  readonly command: DeepReadonly<Command>;
  readonly events: readonly DeepReadonly<Event>[];
  /** The state after the last of the events. */
  readonly after: DeepReadonly<State>;
}

/** A match stripped for speed: one state changed in place, with no checks and no log. */
export interface Simulation<State = object, Command = Tagged, Event = Tagged, View = object> {
  /** Changes in place with every `apply`. */
  readonly state: DeepReadonly<State>;
  /** The seats that may act now; none once the game is over. */
  readonly active: readonly number[];
  /** `undefined` until the game is over. */
  readonly outcome: Outcome | undefined;
  /** The commands that a seat may send now. */
  legal(player: number): readonly Command[];
  /** Plays a command that the rules would accept. It gets its schema's defaults and transforms, but no check. */
  apply(player: number, command: DeepReadonly<Command>): void;
  /** As `apply`, and returns copies of the step's events: those that `viewer` may see, by default all. */
  play(player: number, command: DeepReadonly<Command>, viewer?: Viewer): Event[];
  /** What a viewer may see of the state. It may share parts with `state`, which change with the next step. */
  view(viewer: Viewer): DeepReadonly<View>;
  /** An independent copy. Without `random` it will roll the dice that this one would. */
  clone(random?: Random): Simulation<State, Command, Event, View>;
}

export function hasLeft({ departures }: { readonly departures: readonly Leaving[] }, player: number): boolean {
  return departures.some((departure) => departure.player === player);
}

/**
 * The rules' outcome, with no winner that has left. Such a seat's win passes to its partners. If that leaves no
 * winner, it passes to the best score among the seats that stayed.
 */
export function withoutLeavers(outcome: Outcome, departures: readonly Leaving[], teams: Teams): Outcome {
  if (departures.length === 0 || outcome.winners.length === 0) return outcome;
  const stays = (seat: number): boolean => !hasLeft({ departures }, seat);
  const heirsOf = (seat: number): readonly number[] =>
    stays(seat) ? [seat] : (teams.find((team) => team.includes(seat)) ?? []).filter(stays);
  const winners = [...new Set(outcome.winners.flatMap(heirsOf))];
  const { scores } = outcome;
  if (winners.length > 0 || !scores) return { ...outcome, winners };
  const others = [...scores.keys()].filter(stays);
  const best = Math.max(...others.map((seat) => scores[seat]));
  return { ...outcome, winners: others.filter((seat) => scores[seat] === best) };
}
