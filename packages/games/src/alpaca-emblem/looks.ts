import type { LegendEntry, Picture } from "@turnlog/engine";
import { KIND_NAMES } from "./names.ts";
import type { UnitKind } from "./state.ts";
import { KINDS, UNIT_KINDS } from "./tables.ts";

const ALPACA =
  "M13 1l3 7 3-6 2 8c2 2 2 5 2 8v5h14c4 0 6 1 7-2 3 3 1 7-1 8 0 4-1 6-2 8v10h-4l-1-9-2 9h-3V37h-8v10h-4l-1-9-1 9h-3V35c-2-3-2-8-2-12v-5l-6-1c-2-1-2-4 0-5l5-3z";

export const PICTURES: Readonly<Record<UnitKind, Picture>> = {
  hero: "crown",
  fighter: "battle-axe",
  swordMaster: "broadsword",
  archer: "bowman",
  cleric: "health-normal",
  sorcerer: "spell-book",
  alpaca: { path: ALPACA, size: 48 },
};

const ROLES: Readonly<Record<UnitKind, string>> = {
  hero: "has a spear, and must not fall",
  fighter: "has an axe",
  swordMaster: "has a sword",
  archer: "shoots far, but not at a neighbour",
  cleric: "heals with a staff",
  sorcerer: "fights with books",
  alpaca: "carries any number of items",
};

export const LEGEND: readonly LegendEntry[] = UNIT_KINDS.map((kind) => ({
  text: KIND_NAMES[kind].slice(0, 2),
  picture: PICTURES[kind],
  name: `${KIND_NAMES[kind]}: ${ROLES[kind]}. Moves ${KINDS[kind].movement}.`,
}));
