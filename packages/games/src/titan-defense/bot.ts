import type { Bot, Transition } from "@turnlog/engine";
import { pieceAt } from "./reduce.ts";
import type { Command, Event, ReadonlyState, State, Tower } from "./state.ts";
import {
  BOARD,
  CITY_X,
  FIRST_TITAN,
  LANES,
  LAST_PHASE,
  MAX_LEVEL,
  SITE_ROWS,
  SITES,
  START,
  TITAN_KINDS,
  TITANS_IN_PHASE,
  TOWER_KINDS,
  TOWERS,
} from "./tables.ts";
import { damageOf, reachOf, refuse } from "./towers.ts";

const TOWERS_BEFORE_UPGRADES = 5;
const BUILD_ORDER = [...onBothSides("arrow", [7, 8, 9, 10, 6, 11]), ...onBothSides("cannon", [5, 4, 3, 2, 1, 0])];

/** Follows a fixed build order, and plays rounds while it saves up for the next purchase. */
export const scripted: Bot<State, Command, Event> =
  () =>
  ({ view }) => {
    const purchase = nextPurchase(view);
    return purchase && !refuse(view, purchase) ? purchase : { type: "endTurn" };
  };

function nextPurchase({ towers }: ReadonlyState): Command | undefined {
  const weak = towers.find((tower) => tower.level < MAX_LEVEL);
  if (weak && towers.length >= TOWERS_BEFORE_UPGRADES) return { type: "upgradeTower", x: weak.x, y: weak.y };
  const planned = BUILD_ORDER.find((site) => !pieceAt(towers, site));
  return planned && { type: "buildTower", ...planned };
}

function onBothSides(kind: Tower["kind"], columns: readonly number[]): Omit<Tower, "level">[] {
  return columns.flatMap((x) => SITE_ROWS.map((y) => ({ kind, x, y })));
}

// Every lost game ranks below every unfinished one, and that below every win.
const BEST_LOSS = 0.1;
const WORST_WIN = 0.8;

/** What things are worth, in points of life. Any purchase is worth more than its price, so that search spends. */
const WORTH = { money: 0.1, arrow: 1, cannon: 1.2, typical: 600 };

export function evaluate(state: ReadonlyState): number {
  if (state.won) return WORST_WIN + ((1 - WORST_WIN) * state.life) / (state.life + START.life);
  if (state.life <= 0) return (BEST_LOSS * (state.phase - 1)) / LAST_PHASE;
  const worth = Math.max(0, state.life - threat(state) + firepower(state) + state.money * WORTH.money);
  return BEST_LOSS + ((WORST_WIN - BEST_LOSS) * worth) / (worth + WORTH.typical);
}

/** A tower at either end of the board counts for less, since part of its reach is off it. */
function firepower({ towers }: ReadonlyState): number {
  let total = 0;
  for (const tower of towers) {
    const useful = reachOf(tower.kind, tower).length / TOWERS[tower.kind].reach.length;
    total += damageOf(tower.kind, tower.level) * useful * WORTH[tower.kind];
  }
  return total;
}

/** A titan's damage counts the more, the healthier it is and the nearer to the city. */
function threat({ titans }: ReadonlyState): number {
  return titans.reduce((total, { x, hp, maxHp, damage }) => total + damage * (hp / maxHp) * (x / CITY_X), 0);
}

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
