import { canonicalJson, copy, InputError, messageOf, quote, sameJson } from "@turnlog/base";
import { type ComposedActions, createRandom, type Game, type Tagged } from "@turnlog/engine";
import {
  ActionTable,
  actionSpaceOf,
  foldInPlace,
  lensOf,
  parseCommand,
  rewardOf,
  shapeOf,
  writeTensor,
} from "@turnlog/engine/internal";
import { isKitActionSpace } from "@turnlog/kit/internal";
import type { Trial } from "../trial.ts";
import { type Law, Violation } from "./laws.ts";

/** A composed command takes a search for each of its actions, so only this many are tried in a state. */
const COMPOSED_TRIES = 2;
const MAX_ACTIONS_A_COMMAND = 10_000;
const MAX_KEPT_SPACES = 32;

/** `null` if the game has turned the setup down for learners. */
type Space = ActionTable | ComposedActions | null;

/** What is kept of a match from one look to the next. */
interface Looks {
  readonly shape: readonly number[] | undefined;
  /** A state that trails the match, and how many steps it has seen. */
  readonly before: object;
  folded: number;
}

const spacesByGame = new WeakMap<object, Map<string, Space>>();
const looksByTrial = new WeakMap<Trial, Looks>();

/** The laws about what learners are given. */
export function assertLearnable(trial: Trial, deal: number): void {
  const { actionSpace, observe, reward } = trial.game;
  if (actionSpace) holding("action-space", () => assertActions(trial, deal));
  if (observe) holding("observation", () => assertObservations(trial));
  if (reward) holding("reward", () => assertRewards(trial));
  if (actionSpace || observe || reward) trial.assertUntouched("state-from-events", "actionSpace, observe or reward");
}

function holding(law: Law, assertion: () => void): void {
  try {
    assertion();
  } catch (error) {
    throw error instanceof Violation ? error : new Violation(law, `${messageOf(error)}.`, { cause: error });
  }
}

function assertActions(trial: Trial, deal: number): void {
  const space = spaceOf(trial.game, trial.start?.setup);
  if (!space) return;
  const random = createRandom(`actions ${deal}`);
  for (const seat of trial.active) {
    const legal = trial.legal(seat);
    if (space instanceof ActionTable) for (const command of legal) space.actionOf(command);
    else if (legal.length > 0 && !isKitActionSpace(space)) {
      for (let tries = 0; tries < COMPOSED_TRIES; tries++) assertComposable(trial, space, seat, random.pick(legal));
      assertAccepted(
        trial,
        seat,
        compose(trial, space, seat, (allowed) => random.pick(allowed)),
      );
    }
  }
}

function spaceOf(game: Game, setup: unknown): Space {
  const spaces = spacesByGame.get(game) ?? new Map<string, Space>();
  spacesByGame.set(game, spaces);
  const key = canonicalJson(setup);
  let space = spaces.get(key);
  if (space === undefined) {
    space = makeSpace(game, setup);
    if (spaces.size >= MAX_KEPT_SPACES) spaces.clear();
    spaces.set(key, space);
  }
  return space;
}

function makeSpace(game: Game, setup: unknown): Space {
  try {
    return actionSpaceOf(game, setup) ?? null;
  } catch (error) {
    if (error instanceof InputError) return null;
    throw error;
  }
}

function assertComposable(trial: Trial, space: ComposedActions, seat: number, command: Tagged): void {
  const actions = space.actionsOf(trial.state, seat, command);
  const made = compose(trial, space, seat, (allowed, { length }) => {
    if (allowed.includes(actions[length])) return actions[length];
    throw new TypeError(`legal lists ${quote(command)}, but its action number ${length + 1} is not allowed`);
  });
  if (sameJson(parseCommand(trial.game, made), parseCommand(trial.game, command))) return;
  throw new TypeError(`legal lists ${quote(command)}, but its actions make ${quote(made)}`);
}

type Chooser = (allowed: readonly number[], taken: readonly number[]) => number;

function compose({ state }: Trial, space: ComposedActions, seat: number, choose: Chooser): Tagged {
  const taken: number[] = [];
  while (taken.length <= MAX_ACTIONS_A_COMMAND) {
    const next = space.next(state, seat, taken);
    if (!Array.isArray(next)) return next;
    if (next.length === 0) throw new TypeError(`Seat ${seat} is allowed the actions [${taken}], and then none`);
    taken.push(choose(next, taken));
  }
  throw new TypeError(`Seat ${seat} has taken 10,000 actions, and they make no command yet`);
}

function assertAccepted({ game, state }: Trial, seat: number, command: Tagged): void {
  const parsed = game.schemas.command.safeParse(command);
  const refusal = parsed.success ? game.refuse(state, parsed.data, seat)?.message : "It does not fit the schema.";
  if (refusal)
    throw new Violation("action-space", `Allowed actions make ${quote(command)}, which is refused: ${refusal}`);
}

function assertObservations(trial: Trial): void {
  const { game, state, players } = trial;
  const shape = looksAt(trial).shape ?? [];
  const numbers = new Float32Array(shape.reduce((size, length) => size * length, 1));
  for (let seat = 0; seat < players; seat++) {
    writeTensor(game.observe?.(lensOf(game, seat).state(state), seat), shape, numbers, 0);
  }
}

function assertRewards(trial: Trial): void {
  const { game, state, steps, players, teams, outcome } = trial;
  const looks = looksAt(trial);
  const last = steps.at(-1);
  if (!last) return;
  for (; looks.folded < steps.length - 1; looks.folded++) foldInPlace(game, looks.before, steps[looks.folded].events);
  const { player, command, events } = last;
  for (let seat = 0; seat < players; seat++)
    rewardOf(game, { before: looks.before, player, command, events, after: state, outcome, teams }, seat);
}

function looksAt(trial: Trial): Looks {
  let looks = looksByTrial.get(trial);
  if (!looks) {
    const { game, start } = trial;
    const before = copy<object>(start?.state ?? {});
    const hasShape = typeof game.observe === "function";
    looks = {
      shape: hasShape ? shapeOf(game.observe?.(lensOf(game, 0).state(before), 0)) : undefined,
      before,
      folded: 0,
    };
    looksByTrial.set(trial, looks);
  }
  return looks;
}
