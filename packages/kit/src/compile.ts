import {
  copyJson,
  createRandom,
  DefinitionError,
  defineGame,
  type Game,
  type Offer,
  type Random,
  type Tagged,
  z,
} from "@turnlog/engine";
import { Catalog, type Part } from "./catalog.ts";
import { legal, offersIn, refuse } from "./commands.ts";
import { activeSeats, isFlowEvent, type Position, reduceFlow, type State } from "./flow.ts";
import { actionSpaceOf } from "./learning/action-space.ts";
import { type Answer, assertShape } from "./parts.ts";
import { describeAnswer, describeEvent } from "./presentation/wording.ts";
import { schemasOf } from "./schemas.ts";
import { imagine } from "./secrets/imagine.ts";
import { markInvariants, poolInvariants } from "./secrets/invariants.ts";
import { findSecrets, maskEvent, revealingEvents } from "./secrets/secrets.ts";
import { mask } from "./secrets/walk.ts";
import { StepRunner } from "./step.ts";
import type { DerivedMember } from "./types/game.ts";
import type { Shape } from "./types/shape.ts";
import { type FrameUpgrade, withFramesLifted } from "./upgrade.ts";

type AnyGame = Game<State, Answer, Tagged, Position>;

/** A `GameDefinition` with its types erased. */
export interface Definition extends Omit<AnyGame, DerivedMember | "players" | "start" | "upgrade"> {
  readonly parts: object;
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
  view: "the state's marks, such as card.hidden(…)",
  viewEvent: "the events' marks, such as card.hidden(…)",
  imagine: "g.pool",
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
  const { parts, setup = {}, players, start, begin, upgrade, ...members } = definition;
  const catalog = new Catalog(phases, defined, parts);
  const schemas = schemasOf(shape, catalog);
  const secrets = findSecrets(schemas, catalog.pools);
  const { map } = secrets.state;
  const hidesEvents = [...secrets.events.values()].some((marked) => marked.map);
  const onPurpose = members.reveals ?? [];
  const countSeats = typeof players === "number" ? () => players : players;
  const typesOf = (test: (action: Catalog["sendable"][number]) => unknown): string[] =>
    catalog.sendable.filter(test).map(({ name }) => name);
  const unlisted = typesOf(({ isUnlisted }) => isUnlisted);

  function reduce(state: State, event: Tagged): undefined {
    if (isFlowEvent(event)) return reduceFlow(state, event);
    const part = catalog.events.get(event.type);
    if (part) return part.reduce?.(state, event);
    throw new TypeError(`The game has no event "${event.type}". Define it before g.game(…), and add it to parts.`);
  }

  function offers(view: Position, player: number): Offer<Answer>[] {
    if (view.flow.outcome || !activeSeats(view).includes(player)) return [];
    // Options may not depend on what the seat cannot see, so any imagined state will do.
    return offersIn(catalog, map ? imagine(catalog, map, view, player, createRandom("offers")) : view, view, player);
  }

  const describeCommand = (command: Answer, view: Position): string => describeAnswer(catalog, command, view);
  const game: AnyGame = defineGame<State, Answer, Tagged, unknown, unknown, Position>({
    actionSpace: (given) => actionSpaceOf(catalog, countSeats(given)),
    ...members,
    schemas: { setup: z.strictObject(setup), command: schemas.command, event: schemas.event },
    players: countSeats,
    start(given, random) {
      const flow = { seats: countSeats(given), seat: 0, turn: 1, phase: phases[0], pending: [], outcome: null };
      if (!begin) return { ...start(given, random), flow };
      const state = copyJson<State>({ ...start(given, random), flow });
      const step = new StepRunner(catalog, {
        state,
        player: 0,
        random,
        emit: (event) => reduce(state, copyJson(event)),
      });
      begin(step);
      step.settle();
      return state;
    },
    active: activeSeats,
    legal: (state, player) => legal(catalog, state, player),
    refuse: (state, command, player) => refuse(catalog, state, command, player),
    resolve: (context, command) => new StepRunner(catalog, context).play(command),
    reduce,
    outcome: (state) => state.flow.outcome ?? undefined,
    anytime: typesOf(({ anytime }) => anytime),
    unlisted,
    offers,
    ...(map && {
      view: (state, viewer) => mask(map, state, viewer),
      imagine: (view, player, random) => imagine(catalog, map, view, player, random),
    }),
    ...(hidesEvents && { viewEvent: (event, viewer) => maskEvent(secrets, event, viewer) }),
    reveals: [...new Set([...revealingEvents(secrets), ...onPurpose])],
    invariants: {
      ...members.invariants,
      "the state fits its schema": (state) => assertFits(schemas.state, state),
      ...poolInvariants(secrets, catalog.pools),
    },
    stepInvariants: { ...members.stepInvariants, ...markInvariants(secrets, catalog.pools, onPurpose, () => game) },
    describe: (event, view) => describeEvent(catalog, event, view),
    describeCommand,
    endsTurn: ({ type }) => type === "flow.turn",
    ...(upgrade && { upgrade: withFramesLifted(upgrade) }),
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
