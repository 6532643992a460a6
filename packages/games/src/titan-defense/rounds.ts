import type { Outcome, Random } from "@turnlog/engine";
import type { Command, ReadonlyState, State, Turn } from "./state.ts";
import { LAST_PHASE, PHASE_BONUS, TITANS_IN_PHASE, VARIANTS } from "./tables.ts";
import { moveTitans, settleTitans, spawnTitans } from "./titans.ts";
import { build, fireTowers, upgrade } from "./towers.ts";

export function resolve(turn: Turn, command: Command): void {
  if (command.type === "buildTower") build(turn, command.kind, command);
  else if (command.type === "upgradeTower") upgrade(turn, command);
  else playRound(turn);
}

function playRound(turn: Turn): void {
  const { state, emit } = turn;
  moveTitans(turn);
  spawnTitans(turn);
  fireTowers(turn);
  settleTitans(turn);
  if (state.life > 0 && isPhaseClear(state)) finishPhase(turn);
  emit({ type: "roundEnded", round: state.round + 1 });
}

export function rollTitanCount(random: Random): number {
  return random.int(TITANS_IN_PHASE.min, TITANS_IN_PHASE.max);
}

export function hasBoss(variant: State["variant"], phase: number): boolean {
  return VARIANTS[variant].hasBoss && phase === LAST_PHASE;
}

export function isPhaseClear(state: ReadonlyState): boolean {
  return state.waiting === 0 && !state.bossWaiting && state.titans.length === 0;
}

function finishPhase({ state, random, emit }: Turn): void {
  if (state.phase === LAST_PHASE) {
    emit({ type: "citySaved" });
    return;
  }
  const phase = state.phase + 1;
  emit({ type: "phaseCleared", bonus: PHASE_BONUS, money: state.money + PHASE_BONUS });
  emit({ type: "phaseBegan", phase, waiting: rollTitanCount(random), bossWaiting: hasBoss(state.variant, phase) });
}

export function outcome({ life, won }: ReadonlyState): Outcome | undefined {
  if (won || life <= 0) return { winners: won ? [0] : [], scores: [life] };
}
