import type { Command } from "./commands.ts";
import { finishPhase, isPhaseClear } from "./phases.ts";
import type { Turn } from "./state.ts";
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
