import type { Turn } from "./state.ts";
import { BOARD, CARTRIDGES, FALLERS, LAUNCHES, PROGRESS_PER_ROW } from "./tables.ts";

/**
 * Whether a progress counter that starts at 0 overflows on its nth advance. Working it out keeps the counters out of
 * the state, and so a record needs an event only when something changes row.
 */
function movesOn(nthAdvance: number, speed: number): boolean {
  return (nthAdvance * speed) % PROGRESS_PER_ROW < speed;
}

export function advanceBullets({ state, emit }: Turn): void {
  for (const { id, cartridge, y, firedAt } of [...state.bullets]) {
    // Unlike a faller, a bullet already advances on the tick that makes it.
    if (!movesOn(state.tick - firedAt + 1, CARTRIDGES[cartridge].speed)) continue;
    emit(y === 0 ? { type: "bulletLeft", id } : { type: "bulletRose", id, y: y - 1 });
  }
}

export function advanceFallers({ state, emit }: Turn): void {
  for (const { id, kind, y, launchedAt } of [...state.fallers]) {
    if (!movesOn(state.tick - launchedAt, FALLERS[kind].speed)) continue;
    emit(y === BOARD.height - 1 ? { type: "fallerLeft", id } : { type: "fallerFell", id, y: y + 1 });
  }
}

export function launchFallers({ state, random, emit }: Turn): void {
  for (const { every, kinds } of LAUNCHES) {
    if (state.tick % every !== 0) continue;
    const kind = random.weighted(kinds, (each) => FALLERS[each].weight);
    const x = random.int(0, BOARD.width - 1);
    emit({ type: "fallerLaunched", id: state.lastId + 1, kind, x, life: FALLERS[kind].life });
  }
}
