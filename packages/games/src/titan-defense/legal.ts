import type { Point } from "@turnlog/engine";
import { SITES } from "./board.ts";
import type { Command } from "./commands.ts";
import { pieceAt } from "./pieces.ts";
import type { ReadonlyState } from "./state.ts";
import { MAX_LEVEL, TOWER_KINDS } from "./tables.ts";
import { priceOf } from "./towers.ts";

export function legal({ money, towers }: ReadonlyState): Command[] {
  const commands: Command[] = [{ type: "endTurn" }];
  for (const { kind, x, y, level } of towers) {
    if (level < MAX_LEVEL && money >= priceOf(kind, level + 1)) commands.push({ type: "upgradeTower", x, y });
  }
  let freeSites: readonly Point[] | undefined;
  for (const kind of TOWER_KINDS) {
    if (money < priceOf(kind, 1)) continue;
    freeSites ??= SITES.filter((site) => !pieceAt(towers, site));
    for (const { x, y } of freeSites) commands.push({ type: "buildTower", kind, x, y });
  }
  return commands;
}
