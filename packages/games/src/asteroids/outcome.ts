import type { Outcome } from "@turnlog/engine";
import { isAsteroid } from "./board.ts";
import { pointsFor } from "./contacts.ts";
import { dangerAt, lifeAfterBullets } from "./forecast.ts";
import { isDestroyed, lifeOf } from "./plane.ts";
import type { ReadonlyState } from "./state.ts";
import { BOARD, CARTRIDGE_NAMES, HIT_POINTS } from "./tables.ts";

export function outcome(state: ReadonlyState): Outcome | undefined {
  if (state.survived || isDestroyed(state)) return { winners: state.survived ? [0] : [], scores: [state.score] };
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
