import type { Point } from "@turnlog/engine";
import { isAsteroid } from "./board.ts";
import type { ReadonlyFaller, ReadonlyState } from "./state.ts";
import { BOARD, CARTRIDGES } from "./tables.ts";

// What is about to happen, as a pilot would judge it. The bot and `evaluate` use this; no rule does.

/** A plane in the beam needs up to two ticks to leave it, and an asteroid may be in the way. */
const LASER_MARGIN = 4;

/** A faller's life once the bullets below it have arrived, if no other faller takes them. */
export function lifeAfterBullets({ bullets }: ReadonlyState, faller: ReadonlyFaller): number {
  let { life } = faller;
  for (const { cartridge, x, y } of bullets) if (x === faller.x && y > faller.y) life -= CARTRIDGES[cartridge].damage;
  return Math.max(0, life);
}

/** 0 for a cell that is safe on the next tick; more, the likelier the plane is to be damaged there. */
export function dangerAt(state: ReadonlyState, { x, y }: Point): number {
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
