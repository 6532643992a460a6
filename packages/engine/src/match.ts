import type { DeepReadonly } from "@turnlog/base";
import type { Game } from "./game.ts";
import type { History } from "./history.ts";
import type { Random } from "./random.ts";
import type { Departure, Leaving, Outcome, Refusal, Simulation, Step, Tagged, Teams, Viewer } from "./rules.ts";

/** What came of a command: a step, or a refusal that changed nothing. */
export type PlayResult<Command = Tagged, Event = Tagged> =
  { readonly ok: true; readonly step: Step<Command, Event> } | { readonly ok: false; readonly refusal: Refusal };

/** What subscribers are told: a step was played, or taken back. */
export interface MatchChange<Command = Tagged, Event = Tagged> {
  readonly type: "played" | "undone";
  /** The step that was played, or taken back. */
  readonly step: Step<Command, Event>;
}

/** A game being played, with every command checked and every step kept. `Match` alone stands for any game's. */
export interface Match<
  State extends object = object,
  Command extends Tagged = Tagged,
  Event extends Tagged = Tagged,
  View extends object = object,
> {
  /** The rules. */
  readonly game: Game<State, Command, Event, View>;
  /** The seed of the dice now in use. It foretells them, so keep it from the players. */
  readonly seed: string;
  /** The setup, after its schema's defaults and transforms. */
  readonly setup: unknown;
  /** Who plays each seat. */
  readonly names: readonly string[];
  /** How many seats there are. */
  readonly players: number;
  /** The sides, as lists of seats. */
  readonly teams: Teams;
  /** The seats that have left, in order. */
  readonly departures: readonly Departure[];
  /** Frozen: it stays as it is when the match goes on. */
  readonly state: DeepReadonly<State>;
  /** The steps so far, frozen too. The list is made on demand; `stepCount` is cheaper than its length. */
  readonly steps: readonly Step<Command, Event>[];
  /** How many steps have been played. */
  readonly stepCount: number;
  /** The position of the random stream. */
  readonly draws: number;
  /** The seats that may act now; none once the game is over. */
  readonly active: readonly number[];
  /** `undefined` until the game is over. A seat that has left is never among its winners. */
  readonly outcome: Outcome | undefined;
  /** The whole match as plain JSON, for `resumeMatch`. */
  readonly history: History<State, Command, Event>;

  /** A step, from 1 to `stepCount`. */
  step(step: number): Step<Command, Event>;
  /** The frozen state after a step, from 0 to `stepCount`. It costs about the same at any step. */
  stateAt(step: number): DeepReadonly<State>;
  /** The commands that a seat may send now. */
  legal(player: number): Command[];
  /** What a viewer may see of the state. */
  view(viewer: Viewer): DeepReadonly<View>;
  /** The events that a viewer may see, from the steps after step `since` (by default, from all). */
  events(viewer: Viewer, since?: number): DeepReadonly<Event>[];
  /** A dry run: why the command would be refused, or `undefined` if it would be played. */
  refusal(player: number, command: DeepReadonly<Command>): Refusal | undefined;
  /** Plays a command. If a rule throws, this throws a `RuleError` and the match is as it was. The step keeps `note`.
   * A seat that sends the game's `resign` leaves the match. */
  play(
    player: number,
    command: DeepReadonly<Command>,
    options?: { readonly note?: unknown },
  ): PlayResult<Command, Event>;
  /**
   * Notes that a seat has left, and plays the game's `resign` for it if the rules accept that. It does nothing if the
   * game is over or the seat has left already. `playMatch` has a bot play on for a seat that is still in the game.
   */
  leave(leaving: Leaving): void;
  /** Takes back the last step, if there is one, and returns it. The dice go back too, and so do seats that left since. */
  undo(): Step<Command, Event> | undefined;
  /** An independent match from step `at` (by default, from here), with the same dice or those of a new seed. No seat has left it. */
  fork(options?: { readonly at?: number; readonly seed?: string }): Match<State, Command, Event, View>;
  /** A simulation of the full state. Without `random` it rolls the dice that the match would. */
  simulate(random?: Random): Simulation<State, Command, Event, View>;
  /**
   * Calls `listener` after every step and undo, in their order, until the function that it returns is called.
   * A listener may play or undo. If one throws, the change stands, the others hear of it, and then `play` throws.
   */
  subscribe(listener: (change: MatchChange<Command, Event>) => void): () => void;
}
