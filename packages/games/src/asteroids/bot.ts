import type { Bot, Point, Transition } from "@turnlog/engine";
import { cellTowards, isDestroyed, lifeOf } from "./plane.ts";
import { pointsFor } from "./sky.ts";
import type { Command, Event, ReadonlyFaller, ReadonlyState, State } from "./state.ts";
import {
  ARMOUR_NAMES,
  BOARD,
  CARTRIDGE_NAMES,
  CARTRIDGES,
  DIRECTIONS,
  distance,
  FALLERS,
  HIT_POINTS,
  isAsteroid,
  isOnBoard,
  LASER,
  MAX_LIFE,
  PLANE_START,
} from "./tables.ts";
import { ticksUntilReady } from "./weapons.ts";

/** How many rows below an asteroid the bot likes to shoot from. */
const FIRING_RANGE = 3;
/** No detour is as bad as any danger. */
const DANGER_COST = BOARD.width + BOARD.height;

/** Dodges first; otherwise collects the supplies that it needs, and shoots the lowest asteroid from below. */
export const scripted: Bot<State, Command, Event> =
  () =>
  ({ view }) =>
    choose(view);

function choose(state: ReadonlyState): Command {
  const isSafe = dangerAt(state, state.plane) === 0;
  const isArmed = CARTRIDGE_NAMES.some((cartridge) => state.rounds[cartridge] > 0);
  if (isSafe && !isArmed && ticksUntilReady(state, state.armour) === 0) return { type: "useAbility" };

  const supply = state.fallers.find((faller) => isNeeded(state, faller));
  const target = isArmed ? lowestTarget(state) : undefined;
  if (isSafe && target?.x === state.plane.x && target.y < state.plane.y) {
    return { type: state.rounds[state.cartridge] > 0 ? "shoot" : "switchAmmo" };
  }
  const firingPoint = target && { x: target.x, y: Math.max(state.plane.y, target.y + FIRING_RANGE) };
  return stepTowards(state, supply ?? firingPoint ?? PLANE_START);
}

function isNeeded(state: ReadonlyState, { kind }: ReadonlyFaller): boolean {
  const template = FALLERS[kind];
  if (template.type === "crate") return state.armours[template.armour].life > lifeOf(state);
  return template.type === "ammo" || (template.type === "repair" && lifeOf(state) < MAX_LIFE);
}

/** The lowest asteroid that the plane can still get under, and that no bullets have yet been sent to finish. */
function lowestTarget(state: ReadonlyState): ReadonlyFaller | undefined {
  return state.fallers
    .filter(
      (faller) => isAsteroid(faller) && faller.y + FIRING_RANGE < BOARD.height && lifeAfterBullets(state, faller) > 0,
    )
    .sort((a, b) => b.y - a.y)
    .at(0);
}

function stepTowards(state: ReadonlyState, goal: Point): Command {
  const costOf = (cell: Point): number => dangerAt(state, cell) * DANGER_COST + distance(cell, goal);
  let best: Command = { type: "wait" };
  let lowestCost = costOf(state.plane);
  for (const direction of DIRECTIONS) {
    const cell = cellTowards(state.plane, direction);
    if (!isOnBoard(cell) || costOf(cell) >= lowestCost) continue;
    best = { type: "move", direction };
    lowestCost = costOf(cell);
  }
  return best;
}

// What is about to happen, as a pilot would judge it. The bot and `evaluate` use this; no rule does.

/** A plane in the beam needs up to two ticks to leave it, and an asteroid may be in the way. */
const LASER_MARGIN = 4;

/** A faller's life once the bullets below it have arrived, if no other faller takes them. */
function lifeAfterBullets({ bullets }: ReadonlyState, faller: ReadonlyFaller): number {
  let { life } = faller;
  for (const { cartridge, x, y } of bullets) if (x === faller.x && y > faller.y) life -= CARTRIDGES[cartridge].damage;
  return Math.max(0, life);
}

/** 0 for a cell that is safe on the next tick; more, the likelier the plane is to be damaged there. */
function dangerAt(state: ReadonlyState, { x, y }: Point): number {
  const overhead = state.fallers.some(
    (faller) => faller.x === x && (faller.y === y || faller.y === y - 1) && isAsteroid(faller),
  );
  return Number(overhead) + depthInBeam(state, x);
}

/** How many moves it takes to get from a column out of a laser that is about to strike. */
function depthInBeam({ warning, tick }: ReadonlyState, x: number): number {
  if (!warning || warning.strikesAt - tick > LASER_MARGIN || !warning.columns.includes(x)) return 0;
  const canStepOut = [x - 1, x + 1].some((next) => next >= 0 && next < BOARD.width && !warning.columns.includes(next));
  return canStepOut ? 1 : 2;
}

// Every lost game ranks below every unfinished one, and that below every win.
const BEST_LOSS = 0.1;
const WORST_WIN = 0.9;

/** What things are worth, in points of score. */
const WORTH = { life: 600, round: 40, danger: -300, columnNearer: 4, typical: 10_000 };
/** The share of its points that a bullet earns while it is still on its way. */
const CERTAINTY = 0.9;

export function evaluate(state: ReadonlyState): number {
  if (state.survived) return WORST_WIN + (1 - WORST_WIN) * squash(state.score);
  if (isDestroyed(state)) return BEST_LOSS * squash(state.score);
  const rounds = CARTRIDGE_NAMES.reduce((total, cartridge) => total + state.rounds[cartridge], 0);
  const stores = lifeOf(state) * WORTH.life + rounds * WORTH.round;
  const worth = state.score + stores + prospects(state) + dangerAt(state, state.plane) * WORTH.danger;
  return BEST_LOSS + (WORST_WIN - BEST_LOSS) * squash(Math.max(0, worth));
}

/** The points that bullets in flight should score, and a little for being nearly under the next asteroid. */
function prospects(state: ReadonlyState): number {
  let points = 0;
  let nearest = BOARD.width;
  for (const faller of state.fallers) {
    if (!isAsteroid(faller)) continue;
    const life = lifeAfterBullets(state, faller);
    points += (1 - life / faller.life) * (HIT_POINTS + pointsFor(faller));
    if (life > 0 && faller.y < state.plane.y) nearest = Math.min(nearest, Math.abs(faller.x - state.plane.x));
  }
  return points * CERTAINTY + (BOARD.width - nearest) * WORTH.columnNearer;
}

/** Maps 0…∞ onto 0…1, keeping the order. */
function squash(points: number): number {
  return points / (points + WORTH.typical);
}

const PLANES = { plane: 0, asteroids: 1, supplies: 2, bullets: 3, count: 4 };
const POINTS_A_REWARD = 1000;

/** Four planes of 15 × 20; how near the laser's strike is in each column; then the plane's gauges. */
export function observe(state: ReadonlyState): number[] {
  const { tick, warning } = state;
  const planes = new Array<number>(PLANES.count * BOARD.height * BOARD.width).fill(0);
  const mark = (plane: number, cell: Point, value: number): void => {
    if (isOnBoard(cell)) planes[(plane * BOARD.height + cell.y) * BOARD.width + cell.x] += value;
  };
  mark(PLANES.plane, state.plane, 1);
  for (const faller of state.fallers)
    mark(isAsteroid(faller) ? PLANES.asteroids : PLANES.supplies, faller, faller.life);
  for (const bullet of state.bullets) mark(PLANES.bullets, bullet, CARTRIDGES[bullet.cartridge].damage);
  const laser = Array.from({ length: BOARD.width }, (_, x) =>
    warning?.columns.includes(x) ? 1 - (warning.strikesAt - tick - 1) / LASER.delay : 0,
  );
  return planes.concat(
    laser,
    ARMOUR_NAMES.map((armour) => Number(armour === state.armour)),
    CARTRIDGE_NAMES.map((cartridge) => Number(cartridge === state.cartridge)),
    CARTRIDGE_NAMES.map((cartridge) => state.rounds[cartridge] / CARTRIDGES[cartridge].rounds),
    lifeOf(state) / MAX_LIFE,
    Number(state.armours[state.armour].readyAt <= tick + 1),
    Number(state.shieldUntil > tick),
    state.tickLimit === null ? 0 : tick / state.tickLimit,
  );
}

/** 1 for every thousand points, and for lasting to the limit; -1 for losing the plane. */
export function reward({ before, after }: Transition<State, Command, Event>): number {
  return (after.score - before.score) / POINTS_A_REWARD + Number(after.survived) - Number(isDestroyed(after));
}
