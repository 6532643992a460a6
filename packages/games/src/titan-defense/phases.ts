import type { Random } from "@turnlog/engine";
import type { ReadonlyState, State, Turn } from "./state.ts";
import { LAST_PHASE, PHASE_BONUS, TITANS_IN_PHASE, VARIANTS } from "./tables.ts";

export function rollTitanCount(random: Random): number {
  return random.int(TITANS_IN_PHASE.min, TITANS_IN_PHASE.max);
}

export function hasBoss(variant: State["variant"], phase: number): boolean {
  return VARIANTS[variant].hasBoss && phase === LAST_PHASE;
}

export function isPhaseClear(state: ReadonlyState): boolean {
  return state.waiting === 0 && !state.bossWaiting && state.titans.length === 0;
}

export function finishPhase({ state, random, emit }: Turn): void {
  if (state.phase === LAST_PHASE) {
    emit({ type: "citySaved" });
    return;
  }
  const phase = state.phase + 1;
  emit({ type: "phaseCleared", bonus: PHASE_BONUS, money: state.money + PHASE_BONUS });
  emit({ type: "phaseBegan", phase, waiting: rollTitanCount(random), bossWaiting: hasBoss(state.variant, phase) });
}
