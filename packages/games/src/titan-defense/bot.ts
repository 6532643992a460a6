import type { Bot } from "@turnlog/engine";
import type { Command } from "./commands.ts";
import type { Event } from "./events.ts";
import { pieceAt } from "./pieces.ts";
import { refuse } from "./refusals.ts";
import type { ReadonlyState, State, Tower } from "./state.ts";
import { MAX_LEVEL, SITE_ROWS } from "./tables.ts";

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
