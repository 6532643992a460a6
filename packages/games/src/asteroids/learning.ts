import type { Point, Transition } from "@turnlog/engine";
import { isAsteroid, isOnBoard } from "./board.ts";
import type { Command } from "./commands.ts";
import type { Event } from "./events.ts";
import { isDestroyed, lifeOf } from "./plane.ts";
import type { ReadonlyState, State } from "./state.ts";
import { ARMOUR_NAMES, BOARD, CARTRIDGE_NAMES, CARTRIDGES, LASER, MAX_LIFE } from "./tables.ts";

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
