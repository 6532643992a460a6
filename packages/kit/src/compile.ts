import {
  type Context,
  copyJson,
  createRandom,
  DefinitionError,
  defineGame,
  type Game,
  type Offer,
  type Random,
  seatStyle,
  type Tagged,
  type Viewer,
  z,
} from "@turnlog/engine";
import { Catalog, type Part } from "./catalog.ts";
import { lazyCommands, legal, offersIn, refuse } from "./commands.ts";
import { activeSeats, isFlowEvent, isSighting, type Position, reduceFlow, type State } from "./flow.ts";
import { deriveActionSpace } from "./learning/action-space.ts";
import { type Answer, assertShape } from "./parts.ts";
import { isRemembering, knownTo, remember } from "./pieces/fog.ts";
import { pieceInvariants } from "./pieces/invariants.ts";
import type { Trigger } from "./pieces/triggers.ts";
import { asWitnessed, Witness, type WitnessRules } from "./pieces/witness.ts";
import { tableScene } from "./presentation/table-scene.ts";
import { describeAnswer, describeEvent } from "./presentation/wording.ts";
import { schemasOf } from "./schemas.ts";
import { imaginerFor } from "./secrets/imagine.ts";
import { markInvariants, poolInvariants } from "./secrets/invariants.ts";
import { findSecrets, maskEvent, revealedByMarks } from "./secrets/secrets.ts";
import { mask } from "./secrets/walk.ts";
import { StepRunner } from "./step.ts";
import type { DerivedMember } from "./types/game.ts";
import type { Shape } from "./types/shape.ts";
import { type FrameUpgrade, withFlowKept, withFramesLifted } from "./upgrade.ts";

type AnyGame = Game<State, Answer, Tagged, Position>;

/** A `GameDefinition` with its types erased. */
export interface Definition extends Omit<AnyGame, DerivedMember | "players" | "start" | "upgrade"> {
  readonly parts: object;
  readonly triggers?: readonly Trigger[];
  readonly setup?: Shape;
  readonly players: number | ((setup: unknown) => number);
  start(setup: unknown, random: Random): object;
  begin?(ctx: object): void;
  readonly upgrade?: FrameUpgrade;
}

/** For each member that an author might write out of habit, where it is said instead. */
const DERIVED: Readonly<Record<DerivedMember, string>> = {
  schemas: "the game's setup, and each part's fields",
  active: "ctx.nextTurn and ctx.ask",
  legal: "each command's options",
  offers: "each command's options",
  refuse: "each command's refuse",
  resolve: "each command's effect",
  reduce: "each event's reduce",
  outcome: "ctx.end",
  view: "the state's marks, such as card.hidden(…), and g.fog",
  viewEvent: "the events' marks, such as card.hidden(…)",
  imagine: "g.pool and g.fog",
  anytime: "each command's anytime",
  unlisted: "setOf, orderOf and amount",
  describe: "each event's text",
  describeCommand: "each command's label",
  endsTurn: "ctx.nextTurn",
};

export function compile(
  shape: Shape,
  phases: readonly string[],
  defined: readonly Part[],
  definition: Definition,
): Game {
  assertDefinition(definition);
  const { parts, triggers, setup = {}, players, start, begin, upgrade, ...members } = definition;
  const catalog = new Catalog(shape, phases, defined, { parts, triggers });
  const schemas = schemasOf(shape, catalog);
  const secrets = findSecrets(schemas, catalog.pools);
  const { map } = secrets.state;
  const { fogs, hasEventFlow } = catalog;
  const hasFog = fogs.length > 0;
  const hidesState = hasFog || map !== undefined;
  const hidesEvents = (hidesState && hasEventFlow) || [...secrets.events.values()].some((marked) => marked.map);
  const onPurpose = members.reveals ?? [];
  const countSeats = typeof players === "number" ? () => players : players;
  const typesOf = (test: (action: Catalog["sendable"][number]) => unknown): string[] =>
    catalog.sendable.filter(test).map(({ name }) => name);
  const unlisted = typesOf(({ isUnlisted }) => isUnlisted);

  function reduce(state: State, event: Tagged): undefined {
    const part = catalog.events.get(event.type);
    if (part) return part.reduce?.(state, event);
    if (isSighting(event)) return remember(fogs, state, event);
    if (isFlowEvent(event)) return reduceFlow(state, event);
    throw new TypeError(`The game has no event "${event.type}". Define it before g.game(…), and add it to parts.`);
  }

  const masked = (state: Position, viewer: Viewer): Position => (map ? mask(map, state, viewer) : state);
  const viewOf = (state: Position, viewer: Viewer): Position =>
    viewer === "all" ? state : masked(knownTo(fogs, state, viewer), viewer);
  function viewEvent(event: Tagged, viewer: Viewer): Tagged | undefined {
    const hide = (plain: Tagged): Tagged => maskEvent(secrets, plain, viewer);
    return hasEventFlow && viewer !== "all" ? asWitnessed(event, viewer, hasFog, hide) : hide(event);
  }

  const witnessRules: WitnessRules = { catalog, reveals: onPurpose, reduce, mask: masked };
  function stepIn(context: Context<Position, Tagged>): StepRunner {
    // A playout needs no witnesses, unless the state remembers what they saw.
    const { isUnwatched = false } = context;
    const isWitnessed = hasFog && (!isUnwatched || isRemembering(fogs, context.state));
    return new StepRunner(
      catalog,
      context,
      isWitnessed ? new Witness(witnessRules, context.state, isUnwatched) : undefined,
    );
  }

  const prepare = (view: Position, player: number) => imaginerFor(catalog, map, view, player);
  const imagine = (view: Position, player: number, random: Random): Position => prepare(view, player)(random);

  function offers(view: Position, player: number): Offer<Answer>[] {
    if (view.flow.outcome || !activeSeats(view).includes(player)) return [];
    // Options may not depend on what the seat cannot see, so any imagined state will do.
    return offersIn(catalog, hidesState ? imagine(view, player, createRandom("offers")) : view, view, player);
  }

  const seatName = (seat: number): string => seatStyle(game, seat).name;
  const describeCommand = (command: Answer, view: Position): string => describeAnswer(catalog, command, view, seatName);
  const game: AnyGame = defineGame<State, Answer, Tagged, unknown, unknown, Position>({
    actionSpace: (given) => deriveActionSpace(catalog, countSeats(given)),
    ...members,
    scene: members.scene ?? ((view, viewer) => tableScene({ game, catalog, shape }, view, viewer)),
    schemas: { setup: z.strictObject(setup), command: schemas.command, event: schemas.event },
    players: countSeats,
    start(given, random) {
      const flow = { seats: countSeats(given), seat: 0, turn: 1, phase: phases[0], pending: [], outcome: null };
      if (!begin) return { ...start(given, random), flow };
      const state = copyJson<State>({ ...start(given, random), flow });
      const emit = (event: Tagged): void => reduce(state, copyJson(event));
      const step = stepIn({ state, player: 0, random, emit, isUnwatched: true });
      begin(step);
      step.settle();
      return state;
    },
    active: activeSeats,
    legal: Object.assign((state: Position, player: number) => legal(catalog, state, player), {
      lazily: (state: Position, player: number) => lazyCommands(catalog, state, player),
    }),
    refuse: (state, command, player) => refuse(catalog, state, command, player),
    resolve: (context, command) => stepIn(context).play(command),
    reduce,
    outcome: (state) => state.flow.outcome ?? undefined,
    anytime: typesOf(({ anytime }) => anytime),
    unlisted,
    offers,
    ...(hidesState && { view: viewOf, imagine: Object.assign(imagine, { prepare }) }),
    ...(hidesEvents && { viewEvent }),
    reveals: [...new Set([...revealedByMarks(schemas), ...onPurpose])],
    invariants: {
      ...members.invariants,
      "the state fits its schema": (state) => assertFits(schemas.state, state),
      ...poolInvariants(secrets, catalog.pools),
      ...pieceInvariants(catalog, viewOf),
    },
    stepInvariants: { ...members.stepInvariants, ...markInvariants(secrets, catalog.pools, onPurpose, () => game) },
    describe: (event, view) => describeEvent(catalog, event, view, seatName),
    describeCommand,
    endsTurn: ({ type }) => type === "flow.turn",
    ...(upgrade && { upgrade: withFramesLifted(hasEventFlow ? withFlowKept(upgrade) : upgrade) }),
  });
  return game;
}

function assertDefinition(definition: Definition): void {
  const { name, setup = {}, players, start } = definition;
  const subject = `The game "${name}"`;
  for (const [member, source] of Object.entries(DERIVED)) {
    if (member in definition)
      throw new DefinitionError(`${subject} cannot have "${member}". It follows from ${source}.`);
  }
  assertShape(`${subject} needs its setup`, setup);
  if (typeof start !== "function") throw new DefinitionError(`${subject} needs start: (setup, random) => state.`);
  if (typeof players !== "number" && typeof players !== "function") {
    throw new DefinitionError(`${subject} needs players: a number, or (setup) => number.`);
  }
}

// It throws, because `false` could not say where.
function assertFits(schema: z.ZodType, state: object): true {
  const issue = schema.safeParse(state).error?.issues[0];
  if (!issue) return true;
  throw new TypeError(`${z.core.toDotPath(["state", ...issue.path])} does not fit rules({ state }): ${issue.message}`);
}
