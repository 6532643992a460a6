import type { DeepReadonly } from "@turnlog/base";
import type * as FastCheck from "fast-check";
import type { z } from "zod";
import type { BotPlayer } from "./bot-turn.ts";
import type { ComposedActions, RewardedStep } from "./learning/contract.ts";
import type { Tensor } from "./learning/tensor.ts";
import type { Offer } from "./offers.ts";
import type { Controls } from "./presentation/controls.ts";
import type { Scene, SeatStyle } from "./presentation/scene.ts";
import type { Random } from "./random.ts";
import type { Context, Metric, Outcome, Refusal, Tagged, Teams, Transition, Viewer } from "./rules.ts";

// Members are declared as methods throughout, so that any game is assignable to the plain `Game` that tools take.

/** Something that must be true of every state, or of every step. */
export type Invariant<Subject> = { holds(subject: Subject): boolean }["holds"];

/** Lifts what a record of an older `rulesVersion` stored. Each function gets the stored value and that version. */
export interface Upgrade<State, Command, Event, SetupInput> {
  /** The header's setup. */
  setup?(stored: unknown, fromVersion: number): SetupInput;
  /** A stored state: the header's, or the one where a fork begins. */
  state?(stored: unknown, fromVersion: number): State;
  /** Each step's command. */
  command?(stored: unknown, fromVersion: number): Command;
  /** Each event, before `reduce` sees it. */
  event?(stored: unknown, fromVersion: number): Event;
}

/** A game's rules. Make one with `defineGame`, which infers the types. `Game` alone stands for any game. */
export interface Game<
  State extends object = object,
  Command extends Tagged = Tagged,
  Event extends Tagged = Tagged,
  View extends object = object,
  Setup = unknown,
  SetupInput = unknown,
> {
  /** How records and the command line name the game. */
  readonly name: string;
  /** Raise it whenever the rules change. */
  readonly rulesVersion: number;
  /** One line for `turnlog games`. */
  readonly summary?: string;
  /** Setups and commands get their defaults and transforms. An event is checked against its schema, never altered. */
  readonly schemas: {
    readonly setup: z.ZodType<Setup, SetupInput>;
    readonly command: z.ZodType<Command>;
    readonly event: z.ZodType<Event>;
  };

  /** How many seats a setup has. */
  players(setup: Setup): number;
  /** The sides, as lists of seats: `[[0, 2], [1, 3]]`. One side means a cooperative game. By default each seat is a side. */
  teams?(setup: Setup): Teams;
  /** What the game is played for. By default `wins`, or in a solo game `score`. */
  readonly metric?: Metric;
  /** The first state. */
  start(setup: Setup, random: Random): State;
  /** The seats that may act. Several mean simultaneous moves. Not asked once the game is over. */
  active(state: DeepReadonly<State>): readonly number[];
  /** Every command that an active seat may send, apart from the `anytime` and `unlisted` types. */
  legal(state: DeepReadonly<State>, player: number): readonly Command[];
  /** Why a well-formed command from an active seat is not allowed, or `undefined` if it is. */
  refuse(state: DeepReadonly<State>, command: Command, player: number): Refusal | undefined;
  /** Decides what an accepted command does, and emits it as at least one event. All rules and dice belong here. */
  resolve(context: Context<State, Event>, command: Command): void;
  /** Writes an event's facts into the state, in place. No rules and no dice, so that old records stay true. */
  // biome-ignore lint/suspicious/noConfusingVoidType: unlike `void` alone, it makes returning a new state an error
  reduce(state: State, event: Event): void | undefined;
  /** The result, or `undefined` while the game goes on. */
  outcome(state: DeepReadonly<State>): Outcome | undefined;

  /** Named things that are true of every state. */
  readonly invariants?: Readonly<Record<string, Invariant<DeepReadonly<State>>>>;
  /** Named things that are true of every step. */
  readonly stepInvariants?: Readonly<Record<string, Invariant<Transition<State, Command, Event>>>>;
  /** Setups worth testing: a list, or a function from fast-check to an arbitrary. */
  readonly setups?: readonly SetupInput[] | ((fc: typeof FastCheck) => FastCheck.Arbitrary<unknown>);
  /** Command types that any seat may send out of turn. `legal` omits them. */
  readonly anytime?: readonly Command["type"][];
  /** The `anytime` command that is played for a seat that resigns, runs out of time, or whose bot fails. */
  readonly resign?: Command;
  /** Command types with too many forms to list, such as cards in any order: `legal` gives examples, and `refuse` decides. */
  readonly unlisted?: readonly Command["type"][];
  /** Command types whose schema leaves their fields open: `legal` gives examples, `refuse` decides, and no tool makes one up. */
  readonly hinted?: readonly Command["type"][];

  /** What a viewer may see of the state; without it, everything. To reuse parts of the state, return a `DeepReadonly`. */
  view?(state: DeepReadonly<State>, viewer: Viewer): View;
  /** What a seat or the public may see of an event: one that still fits the schema, or `undefined` for nothing. */
  viewEvent?(event: DeepReadonly<Event>, viewer: Viewer): DeepReadonly<Event> | undefined;
  /** A full state that fits a seat's view, with the secrets dealt anew. Search needs it in a game with `view`. */
  imagine?(view: DeepReadonly<View>, player: number, random: Random): DeepReadonly<State>;
  /**
   * What tells a seat more than its view keeps, on purpose, so that `check` does not call it a leak: a whole event
   * (`"hurt"`), one of its fields (`"hurt.amount"`), or only the fact that it happened (`"hurt.type"`).
   */
  readonly reveals?: readonly (Event["type"] | `${Event["type"]}.${string}`)[];
  /** Whether an event comes of a command that is secret from the other seats. `check` fails a view that gives it away. */
  conceals?(event: DeepReadonly<Event>): boolean;
  /** How good a state, final or not, is for a seat: 0 to 1. */
  evaluate?(state: DeepReadonly<State>, player: number): number;
  /** The game's own bots. The first is its default. */
  readonly bots?: Readonly<Record<string, Bot<View, Command, Event, State>>>;

  /** Every command that a learner may ever send with this setup. By default, all that the command schema allows. */
  actionSpace?(setup: Setup): readonly Command[] | ComposedActions<State, Command>;
  /** A seat's view as numbers, in the same shape for every state of a setup. By default, as `train` encodes it. */
  observe?(view: DeepReadonly<View>, player: number): Tensor;
  /** What any seat's step earned `player`. By default, what the ending is worth by the game's `metric`. */
  reward?(step: RewardedStep<State, Command, Event>, player: number): number;

  /** The rules in short, for someone about to play in a browser: a paragraph to an item. */
  readonly howToPlay?: readonly string[];
  /** What to call each seat, and its colour. */
  readonly seats?: readonly SeatStyle[];
  /** A sentence for an event, given the view just before it. `undefined` leaves the event out of the log. */
  describe?(event: DeepReadonly<Event>, view: DeepReadonly<View>): string | undefined;
  /** A command in words, such as "Move Hero to (3, 4)", given the view before it. */
  describeCommand?(command: DeepReadonly<Command>, view: DeepReadonly<View>): string;
  /** One of an outcome's `scores` as players count it, as in a game where the fewest points win. */
  describeScore?(score: number): string;
  /** What to draw. `events` are those of the current step that led to this view, for marking who did what. */
  scene?(
    view: DeepReadonly<View>,
    viewer: Viewer,
    events: readonly DeepReadonly<Event>[],
    before?: () => DeepReadonly<View>,
  ): Scene;
  /** Whether an event closes a turn, for paging through a match. Without it, a turn ends when the seat changes. */
  endsTurn?(event: DeepReadonly<Event>): boolean;
  /** How keys and a cursor pick commands. Without it, a person picks from a menu. */
  readonly controls?: Controls<View, Command>;
  /** What a seat is asked now, field by field, so that any interface can ask it. Like `legal`, it omits `anytime` types. */
  offers?(view: DeepReadonly<View>, player: number): readonly Offer<Command>[];

  /** Needed only when the shape of stored data has changed. */
  readonly upgrade?: Upgrade<State, Command, Event, SetupInput>;
}

/** What a bot is told when a match begins. */
export interface BotStart {
  /** The rules. */
  readonly game: Game;
  /** The bot's seat. */
  readonly player: number;
  /** How many seats there are. */
  readonly players: number;
  /** The sides, as lists of seats. */
  readonly teams: Teams;
  /** From its spec: `mcts:iterations=500` gives `{ iterations: 500 }`. */
  readonly options: Readonly<Record<string, string | number | boolean>>;
}

/** A program that plays. It is called once a match, so the function that it returns can remember earlier turns. */
export type Bot<View = object, Command = Tagged, Event = Tagged, State = View> = (
  start: BotStart,
) => BotPlayer<View, Command, Event, State>;
