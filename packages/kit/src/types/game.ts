import type { DeepReadonly, Game, Offer, Random } from "@turnlog/engine";
import type { FlowEvent, Frame, FullFlow } from "../flow.ts";
import type { EffectContext } from "./context.ts";
import type { CommandOf, EventOf, TriggerHandle } from "./handles.ts";
import type { Real, Seen, Shape } from "./shape.ts";

/** The `Game` that some parts compile to. */
export type CompiledGame<Own, View extends object, Phase, Parts, Setup extends Shape> = Game<
  Own & { flow: FullFlow<Phase> },
  CommandOf<Parts>,
  EventOf<Parts> | FlowEvent<Phase>,
  View,
  Real<Setup>,
  Seen<Setup>
>;

/** What `game` returns: a `Game` that always has `offers`. */
export type KitGame<Own, View extends object, Phase, Parts, Setup extends Shape> = CompiledGame<
  Own,
  View,
  Phase,
  Parts,
  Setup
> & { offers(view: DeepReadonly<View>, player: number): Offer<CommandOf<Parts>>[] };

/** The members of a `Game` that follow from the parts, so that an author does not write them. */
export type DerivedMember =
  | "schemas"
  | "active"
  | "legal"
  | "refuse"
  | "resolve"
  | "reduce"
  | "outcome"
  | "view"
  | "viewEvent"
  | "imagine"
  | "anytime"
  | "unlisted"
  | "offers"
  | "describe"
  | "describeCommand"
  | "endsTurn";

/** What `game` takes: these, and every member of a `Game` that is not derived, such as `name`, `scene` and `bots`. */
export type GameDefinition<Own, State, View extends object, Phase, Parts, Setup extends Shape> = {
  /** Every event, command, decision, task, pool and fog. Spread modules into it: `{ ...events, ...turn }`. */
  parts: Parts;
  /** Every trigger. Those of one event run in this order. */
  triggers?: readonly TriggerHandle[];
  /** The setup's fields. Give each a default, so that the game starts with no setup. */
  setup?: Setup;
  /** How many seats there are. */
  players: number | ((setup: Real<Setup>) => number);
  /** The first state, without `flow`. */
  start(setup: Real<Setup>, random: Random): Own;
  /** Runs once on the first state. Its events are folded into that state, and not recorded. */
  begin?(ctx: EffectContext<State, Phase>): void;
  /** As a `Game`'s, with one more function. */
  upgrade?: NoInfer<CompiledGame<Own, View, Phase, Parts, Setup>["upgrade"]> & {
    /** Lifts each pending decision or task, in stored states and events alike, before `state` or `event` sees it. */
    frame?(stored: Frame, fromVersion: number): Frame;
  };
} & NoInfer<Omit<CompiledGame<Own, View, Phase, Parts, Setup>, DerivedMember | "players" | "start" | "upgrade">>;
