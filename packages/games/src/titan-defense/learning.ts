import type { Transition } from "@turnlog/engine";
import { SITES } from "./board.ts";
import type { Command } from "./commands.ts";
import type { Event } from "./events.ts";
import type { ReadonlyState, State } from "./state.ts";
import {
  BOARD,
  FIRST_TITAN,
  LANES,
  LAST_PHASE,
  MAX_LEVEL,
  SITE_ROWS,
  START,
  TITAN_KINDS,
  TITANS_IN_PHASE,
  TOWER_KINDS,
} from "./tables.ts";

/** Ending the turn; then, site by site, an arrow tower, a cannon and an upgrade. */
export function actionSpace(): Command[] {
  const atSites = SITES.flatMap(({ x, y }): Command[] => [
    ...TOWER_KINDS.map((kind) => ({ type: "buildTower" as const, kind, x, y })),
    { type: "upgradeTower", x, y },
  ]);
  return [{ type: "endTurn" }, ...atSites];
}

/** Six totals; each site's level for either kind of tower; and each lane cell's hp for every kind of titan. */
export function observe(state: ReadonlyState): number[] {
  const towers = new Array<number>(SITES.length * TOWER_KINDS.length).fill(0);
  for (const { kind, x, y, level } of state.towers) {
    towers[(SITE_ROWS.indexOf(y) * BOARD.width + x) * TOWER_KINDS.length + TOWER_KINDS.indexOf(kind)] =
      level / MAX_LEVEL;
  }
  const titans = new Array<number>(LANES.length * BOARD.width * TITAN_KINDS.length).fill(0);
  for (const { kind, x, y, hp } of state.titans) {
    titans[(LANES.indexOf(y) * BOARD.width + x) * TITAN_KINDS.length + TITAN_KINDS.indexOf(kind)] =
      hp / (FIRST_TITAN.hp + FIRST_TITAN.hpRoll);
  }
  const totals = [state.life / START.life, state.money / START.money, state.phase / LAST_PHASE];
  const toCome = [state.waiting / TITANS_IN_PHASE.max, Number(state.bossWaiting), Number(state.spawnCertain)];
  return totals.concat(toCome, towers, titans);
}

/** A tenth for each phase that is cleared, less the share of the city's usual life that is lost. */
export function reward({ before, after }: Transition<State, Command, Event>): number {
  const cleared = after.phase - before.phase + Number(after.won);
  return cleared / LAST_PHASE - (before.life - Math.max(0, after.life)) / START.life;
}
