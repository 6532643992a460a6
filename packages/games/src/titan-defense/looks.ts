import type { Color, LegendEntry, Picture } from "@turnlog/engine";
import type { Titan, Tower } from "./state.ts";
import { ARMOUR, REGENERATION } from "./tables.ts";

interface Look {
  readonly text: string;
  readonly picture: Picture;
}

export const TOWER_LOOKS: Readonly<Record<Tower["kind"], Look & { color: Color }>> = {
  arrow: { text: "A", picture: "stone-tower", color: "blue" },
  cannon: { text: "C", picture: "cannon", color: "magenta" },
};

export const TITAN_LOOKS: Readonly<Record<Titan["kind"], Look>> = {
  normal: { text: "t", picture: "ogre" },
  armoured: { text: "a", picture: "visored-helm" },
  regenerating: { text: "r", picture: "troll" },
  brute: { text: "b", picture: "rock-golem" },
  boss: { text: "B", picture: "crowned-skull" },
};

export const CITY_LOOK: Look = { text: "#", picture: "village" };

/** The ground of a lane, by how many towers reach it. The last is for any more. */
export const REACH_COLORS: readonly Color[] = ["gray", "yellow", "orange", "red"];

export const LEGEND: readonly LegendEntry[] = [
  { ...TOWER_LOOKS.arrow, name: "Arrow tower, with its level" },
  { ...TOWER_LOOKS.cannon, name: "Cannon, with its level" },
  { ...TITAN_LOOKS.normal, name: "Titan" },
  { ...TITAN_LOOKS.armoured, name: `Armoured titan: takes ${ARMOUR} less from a hit` },
  { ...TITAN_LOOKS.regenerating, name: `Regenerating titan: heals ${REGENERATION} a round` },
  { ...TITAN_LOOKS.brute, name: "Brute: tougher, and twice as harmful" },
  { ...TITAN_LOOKS.boss, name: "The boss" },
  { ...CITY_LOOK, name: "The city" },
  {
    text: "+",
    picture: "square",
    color: REACH_COLORS[1],
    name: "In one tower's reach; orange in two's, and red in more",
  },
];
