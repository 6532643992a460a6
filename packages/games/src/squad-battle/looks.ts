import type { LegendEntry, Picture } from "@turnlog/engine";
import type { UnitClass } from "./state.ts";
import { BLUE_CLASSES, CLASSES, GREEN_CLASSES } from "./tables.ts";

export const PICTURES: Readonly<Record<UnitClass, Picture>> = {
  sniper: "bowman",
  crossbowman: "crossbow",
  robber: "cloak-dagger",
  spearman: "barbed-spear",
  monk: "monk-face",
  wizard: "wizard-face",
  peasant: "farmer",
};

const DUTIES = {
  shooter: "shoots while it has arrows",
  infantry: "walks up and strikes",
  mage: "heals, and revives the dead",
  supplier: "hands out arrows",
};

export const LEGEND: readonly LegendEntry[] = [
  ...Array.from(new Set([...BLUE_CLASSES, ...GREEN_CLASSES]), (kind) => ({
    text: kind[0],
    picture: PICTURES[kind],
    name: `A ${kind} ${DUTIES[CLASSES[kind].role]}`,
  })),
  { text: "†", picture: "tombstone", name: "A corpse" },
];
