import type { DeepReadonly, Random, Refusal, z } from "@turnlog/engine";
import type { Options } from "../choices/fields.ts";
import type { Ref } from "../pieces/pieces.ts";
import type { Secret } from "../secrets/marks.ts";
import type { PoolDefinition, ZoneOf } from "../secrets/pool.ts";
import type { EffectContext } from "./context.ts";
import type { GameDefinition, KitGame } from "./game.ts";
import type {
  CommandHandle,
  DecisionHandle,
  EventHandle,
  FogHandle,
  PoolHandle,
  TaskHandle,
  TriggerHandle,
} from "./handles.ts";
import type { Flat, Real, Seen, Shape, Typed } from "./shape.ts";

/** What `options` returns: the options of each field or, if the fields depend on each other, a list of whole answers. */
export type Offered<Fields extends Shape> = Options<Fields> | readonly DeepReadonly<Real<Fields>>[];

/** What commands and decisions have in common. `options` is required, unless every field is a boolean. */
export type Asking<State, View, Fields extends Shape, Args, SeenArgs = Args> = {
  /** Whether the seat may do this at all. */
  when?(state: DeepReadonly<State>, player: number, args: DeepReadonly<Args>): boolean;
  /** Why one of the options is not allowed. To give a player a reason, widen `options` and refuse here. */
  refuse?(
    state: DeepReadonly<State>,
    answer: Real<Fields>,
    player: number,
    args: DeepReadonly<Args>,
  ): Refusal | undefined;
  /** Answers worth trying, for a choice that is too large to list. With none that is allowed, the seat has no answer. */
  examples?(
    state: DeepReadonly<State>,
    player: number,
    args: DeepReadonly<Args>,
  ): readonly DeepReadonly<Real<Fields>>[];
  /** An answer in words, for menus and the log. */
  label?(answer: DeepReadonly<Real<Fields>>, view: DeepReadonly<View>): string;
  /** The question in words. A function gets the view and the arguments as the seat sees them. */
  prompt?: string | ((view: DeepReadonly<View>, player: number, args: DeepReadonly<SeenArgs>) => string);
  /** How many answers `legal` lists before it gives examples instead; 500 by default. */
  limit?: number;
} & (Fields[keyof Fields] extends z.ZodBoolean ? unknown : { options: unknown });

/** The names of a state's fields that list pieces. */
export type PieceList<State> = { [Key in keyof State]: State[Key] extends readonly Ref[] ? Key : never }[keyof State];

/** A piece of one list of a state or a view: `PieceIn<ViewOf<typeof g>, "units">`. */
export type PieceIn<State, List> = List extends keyof State
  ? State[List] extends readonly (infer Piece)[]
    ? Piece
    : never
  : never;

// Types are inferred from `fields` and `args` alone, so all that uses them is `NoInfer`. What `options` returns is a
// `const` parameter of its own, or `() => ({ suit: ["S"] })` would be widened to `string[]`.

/** Defines a game's parts one by one, and then the game. Any file can import it. */
export interface Rules<Own, State, View extends object, Phase> {
  readonly "~types"?: { state: DeepReadonly<State>; view: DeepReadonly<View>; context: EffectContext<State, Phase> };

  /** A fact, and how it changes the state. */
  event<const Name extends string, Fields extends Shape = Record<never, never>>(
    name: Name,
    definition: {
      fields?: Fields;
      /** Writes the event's facts into the state, in place. No rules and no dice. */
      // biome-ignore lint/suspicious/noConfusingVoidType: unlike `void` alone, it makes returning a new state an error
      reduce?(state: State, event: Real<Fields>): void | undefined;
      /** Its sentence in the log, given the view just before it. */
      text?(event: DeepReadonly<Seen<Fields>>, view: DeepReadonly<View>): string | undefined;
    },
  ): EventHandle<Real<Fields>, Typed<Name, Seen<Fields>>>;

  /** Something that the seat whose turn it is may do, while no question is open. */
  command<
    const Name extends string,
    Fields extends Shape = Record<never, never>,
    const Listed extends Offered<Fields> = Offered<Fields>,
  >(
    name: Name,
    definition: {
      fields?: Fields;
      options?(state: DeepReadonly<State>, player: number): Listed;
      /** The only phase, or phases, in which it is allowed. */
      phase?: Phase | readonly Phase[];
      /** Any seat may send it at any time, like resigning. `legal` omits it. */
      anytime?: boolean;
      effect(ctx: EffectContext<State, Phase>, command: Real<Fields>): void;
    } & NoInfer<Asking<State, View, Fields, Record<never, never>>>,
  ): CommandHandle<Typed<Name, Real<Fields>>>;

  /** A question for one seat, or for several in turn. Each answer's effect is done before the next seat is asked. */
  decision<
    const Name extends string,
    Fields extends Shape = Record<never, never>,
    Args extends Shape = Record<never, never>,
    const Listed extends Offered<Fields> = Offered<Fields>,
  >(
    name: Name,
    definition: {
      args?: Args;
      fields?: Fields;
      options?(state: DeepReadonly<State>, player: number, args: DeepReadonly<Real<Args>>): Listed;
      effect(ctx: EffectContext<State, Phase>, answer: Real<Fields>, args: DeepReadonly<Real<Args>>): void;
    } & NoInfer<Asking<State, View, Fields, Real<Args>, Seen<Args>>>,
  ): DecisionHandle<Real<Args>, Typed<Name, Real<Fields>>>;

  /** A question for several seats at once. Answers are sealed until the last is in; then one effect gets them all. */
  simultaneous<
    const Name extends string,
    Fields extends Shape = Record<never, never>,
    Args extends Shape = Record<never, never>,
    const Listed extends Offered<Fields> = Offered<Fields>,
  >(
    name: Name,
    definition: {
      args?: Args;
      fields?: Fields;
      options?(state: DeepReadonly<State>, player: number, args: DeepReadonly<Real<Args>>): Listed;
      effect(
        ctx: EffectContext<State, Phase>,
        answers: Flat<{ player: number } & Real<Fields>>[],
        args: DeepReadonly<Real<Args>>,
      ): void;
    } & NoInfer<Asking<State, View, Fields, Real<Args>, Seen<Args>>>,
  ): DecisionHandle<Real<Args>, Typed<Name, Real<Fields>>>;

  /** Work that waits for the questions before it: "…then draw a card". */
  task<Args extends Shape = Record<never, never>>(
    name: string,
    definition: { args?: Args; effect(ctx: EffectContext<State, Phase>, args: DeepReadonly<Real<Args>>): void },
  ): TaskHandle<Real<Args>>;

  /** What the hidden places of a kind of secret may hold. `imagine` deals from it. */
  pool<Item>(of: Secret<Item>, definition: NoInfer<PoolDefinition<View, Item, ZoneOf<Own>>>): PoolHandle;

  /** Who sees the pieces of a list. The views, each event's witnesses, the choices and `imagine` follow from it. */
  fog<List extends PieceList<Own>, Prepared = undefined>(
    list: List,
    definition: {
      /** Works out once what `visibleTo` needs for every piece, such as the cells that are lit. Write it first. */
      prepare?(state: DeepReadonly<State>, viewer: number | "public"): Prepared;
      /** Whether a viewer sees a piece. It is not asked of the owner, who always does. */
      visibleTo(
        state: DeepReadonly<State>,
        piece: DeepReadonly<PieceIn<Own, List>>,
        viewer: number | "public",
        prepared: Prepared,
      ): boolean;
    } & NoInfer<{
      /** Pieces that may be out of sight, for `imagine`. A secret that is left `null` is dealt by its pool. */
      guess(
        view: DeepReadonly<View>,
        seat: number,
        random: Random,
      ): readonly DeepReadonly<Omit<PieceIn<View, List>, "id">>[];
      /** The sentence for a piece that comes into sight, or goes out of it. */
      text?(piece: DeepReadonly<PieceIn<View, List>>, isSighted: boolean): string | undefined;
    }>,
  ): FogHandle;

  /** A rule that runs inside `emit`, as soon as its event is reduced. List it in the game's `triggers`. */
  trigger<Data, Piece extends Ref | undefined = undefined>(
    name: string,
    definition: {
      on: EventHandle<Data>;
      /** The pieces to run the effect for. They are listed once, and those that have since gone are skipped. */
      each?(state: DeepReadonly<State>, event: DeepReadonly<NoInfer<Data>>): readonly Piece[];
      effect(ctx: EffectContext<State, Phase>, event: DeepReadonly<NoInfer<Data>>, piece: Piece): void;
    },
  ): TriggerHandle;

  /** Compiles the parts to an ordinary `Game`. */
  game<Parts extends object, Setup extends Shape = Record<never, never>>(
    definition: GameDefinition<Own, State, View, Phase, Parts, Setup>,
  ): KitGame<Own, View, Phase, Parts, Setup>;
}

/** The state as rules read it: `StateOf<typeof g>`. */
export type StateOf<G extends { readonly "~types"?: { state: unknown } }> = NonNullable<G["~types"]>["state"];

/** The state as a viewer sees it: `ViewOf<typeof g>`. */
export type ViewOf<G extends { readonly "~types"?: { view: unknown } }> = NonNullable<G["~types"]>["view"];

/** What an effect gets, for functions that effects share: `ContextOf<typeof g>`. */
export type ContextOf<G extends { readonly "~types"?: { context: unknown } }> = NonNullable<G["~types"]>["context"];
