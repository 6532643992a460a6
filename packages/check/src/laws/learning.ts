import { canonicalJson, copy, InputError, messageOf, quote, sameJson } from "@turnlog/base";
import { type ComposedActions, createRandom, type Game, type Random, type Tagged } from "@turnlog/engine";
import {
  ActionTable,
  actionSpaceOf,
  lensOf,
  parseCommand,
  rewardOf,
  shapeOf,
  writeTensor,
} from "@turnlog/engine/internal";
import { isKitActionSpace } from "@turnlog/kit/internal";
import type { InspectionContext } from "../inspect/context.ts";
import type { PastStates } from "../inspect/past-states.ts";
import type { Trial } from "../trial.ts";
import { type Law, Violation } from "./laws.ts";

/** A composed command takes a search for each of its actions, so only this many are tried in a state. */
const COMPOSED_TRIES = 2;
const MAX_ACTIONS_A_COMMAND = 10_000;
const MAX_KEPT_SPACES = 32;

/** `undefined` if the game has turned the setup down for learners. */
type Space = ActionTable | ComposedActions | undefined;

const spacesByGame = new WeakMap<object, Map<string, Space>>();

/** The laws about what learners are given. */
export function assertLearnable({ trial, past, random }: InspectionContext): void {
  const { actionSpace, observe, reward } = trial.game;
  if (actionSpace) holding("action-space", () => assertActions(trial, createRandom(`actions ${random.float()}`)));
  if (observe) holding("observation", () => assertObservations(trial));
  if (reward) holding("reward", () => assertRewards(trial, past));
}

function holding(law: Law, assertion: () => void): void {
  try {
    assertion();
  } catch (error) {
    throw error instanceof Violation ? error : new Violation(law, `${messageOf(error)}.`, { cause: error });
  }
}

function assertActions(trial: Trial, random: Random): void {
  const space = spaceOf(trial.game, trial.start?.setup);
  if (!space) return;
  for (const seat of trial.active) {
    const legal = trial.legal(seat);
    if (space instanceof ActionTable) for (const command of legal) space.actionOf(command);
    else if (legal.length > 0 && !isKitActionSpace(space)) {
      for (let tries = 0; tries < COMPOSED_TRIES; tries++) assertComposable(trial, space, seat, random.pick(legal));
      const command = compose(trial, space, seat, (allowed) => random.pick(allowed));
      assertAccepted(trial, seat, command);
    }
  }
}

function spaceOf(game: Game, setup: unknown): Space {
  const spaces = spacesByGame.get(game) ?? new Map<string, Space>();
  spacesByGame.set(game, spaces);
  const key = canonicalJson(setup);
  if (spaces.size > MAX_KEPT_SPACES) spaces.clear();
  if (!spaces.has(key)) spaces.set(key, makeSpace(game, setup));
  return spaces.get(key);
}

function makeSpace(game: Game, setup: unknown): Space {
  try {
    return actionSpaceOf(game, setup);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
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

function assertObservations({ game, start, state, players }: Trial): void {
  const observe = (of: object, seat: number): unknown => game.observe?.(lensOf(game, seat).state(of), seat);
  const shape = shapeOf(observe(copy<object>(start?.state ?? state), 0));
  const numbers = new Float32Array(shape.reduce((size, length) => size * length, 1));
  for (let seat = 0; seat < players; seat++) writeTensor(observe(state, seat), shape, numbers, 0);
}

function assertRewards({ game, state, steps, players, teams, outcome }: Trial, past: PastStates): void {
  const last = steps.at(-1);
  if (!last) return;
  const { step, player, command, events } = last;
  const rewarded = { before: past.at(step - 1), player, command, events, after: state, outcome, teams };
  for (let seat = 0; seat < players; seat++) rewardOf(game, rewarded, seat);
}
