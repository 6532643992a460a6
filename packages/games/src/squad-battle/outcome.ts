import type { Outcome } from "@turnlog/engine";
import type { ReadonlyState } from "./state.ts";
import { CLASSES } from "./tables.ts";
import { isAlive } from "./units.ts";

// A unit at death's door still hits as hard as ever, so this much of its worth lies in being alive at all.
const WORTH_OF_LIFE = 0.4;
// Keeps every unfinished battle strictly between a loss and a win.
const MARGIN = 0.05;

export function outcome({ winners }: ReadonlyState): Outcome | undefined {
  return winners ? { winners } : undefined;
}

/** A side's share of the strength left on the field. */
export function evaluate({ units, winners }: ReadonlyState, player: number): number {
  if (winners) return winners.length === 0 ? 0.5 : Number(winners.includes(player));
  let own = 0;
  let all = 0;
  for (const unit of units) {
    if (!isAlive(unit)) continue;
    const strength = CLASSES[unit.class].power * (WORTH_OF_LIFE + ((1 - WORTH_OF_LIFE) * unit.health) / unit.maxHealth);
    all += strength;
    if (unit.side === player) own += strength;
  }
  return MARGIN + ((1 - 2 * MARGIN) * own) / all;
}
