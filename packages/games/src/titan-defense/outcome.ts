import type { Outcome } from "@turnlog/engine";
import type { ReadonlyState } from "./state.ts";
import { CITY_X, LAST_PHASE, START, TOWERS } from "./tables.ts";
import { damageOf, reachOf } from "./towers.ts";

export function outcome({ life, won }: ReadonlyState): Outcome | undefined {
  if (won || life <= 0) return { winners: won ? [0] : [], scores: [life] };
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
