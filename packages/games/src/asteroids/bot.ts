import type { Bot, Point } from "@turnlog/engine";
import { ticksUntilReady } from "./abilities.ts";
import { distance, isAsteroid, isOnBoard } from "./board.ts";
import type { Command } from "./commands.ts";
import type { Event } from "./events.ts";
import { dangerAt, lifeAfterBullets } from "./forecast.ts";
import { cellTowards, lifeOf } from "./plane.ts";
import type { ReadonlyFaller, ReadonlyState, State } from "./state.ts";
import { BOARD, CARTRIDGE_NAMES, DIRECTIONS, FALLERS, MAX_LIFE, PLANE_START } from "./tables.ts";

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
