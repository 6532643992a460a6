import type { UnitClass } from "./state.ts";

export const BLUE = 0;
export const GREEN = 1;

export const BOARD_SIZE = 10;
export const SQUAD_SIZE = 10;
export const DEFAULT_ROUNDS = 1000;

export const BLUE_CLASSES = ["sniper", "robber", "monk", "peasant"] as const;
export const GREEN_CLASSES = ["crossbowman", "spearman", "wizard", "peasant"] as const;

interface ClassRow {
  readonly role: "shooter" | "infantry" | "mage" | "supplier";
  readonly initiative: number;
  readonly health: number;
  readonly power: number;
  readonly agility: number;
  /** The percentage of a blow that it shrugs off. */
  readonly defence: number;
  /** How far a shooter or a mage reaches. */
  readonly reach?: number;
  /** The distance at which a shot does its plain damage. */
  readonly bestRange?: number;
}

// biome-ignore format: a table
export const CLASSES: Readonly<Record<UnitClass, ClassRow>> = {
  sniper:      { role: "shooter",  initiative: 3, health:  800, power: 30, agility: 30, defence:  5, reach: 16, bestRange: 4 },
  crossbowman: { role: "shooter",  initiative: 3, health:  800, power: 35, agility: 20, defence:  5, reach: 16, bestRange: 3 },
  robber:      { role: "infantry", initiative: 2, health: 1000, power: 70, agility: 60, defence: 10 },
  spearman:    { role: "infantry", initiative: 2, health: 1000, power: 80, agility: 10, defence: 12 },
  monk:        { role: "mage",     initiative: 1, health:  600, power: 40, agility: 10, defence:  0, reach: 10 },
  wizard:      { role: "mage",     initiative: 1, health:  600, power: 40, agility: 10, defence:  0, reach: 10 },
  peasant:     { role: "supplier", initiative: 0, health:  500, power: 30, agility: 30, defence:  0 },
};

/** The squared distance of a diagonal neighbour. */
export const MELEE_RANGE = 2;

export const QUIVER = 12;
export const BAG = { perPower: 8, classic: 240 };

export const MANA = { max: 100, perTurn: 5 };
/** A heal costs up to `maxPrice` mana, and each point restores `health` for every `power` that the mage has. */
export const HEALING = { maxPrice: 10, health: 3, power: 40 };
export const CORPSES_TO_REVIVE = 4;

/** The mana that a resurrection costs, and the share of its health that the unit returns with. */
export const REVIVALS = {
  equal: { monk: { cost: 50, share: 1 }, wizard: { cost: 50, share: 1 } },
  byClass: { monk: { cost: 20, share: 1 / 4 }, wizard: { cost: 75, share: 1 } },
};

// biome-ignore format: a row a side
export const NAMES = [
  ["Aelyr", "Bryth", "Cylth", "Dwyrn", "Elyth", "Faeil", "Gwyll", "Hyrel", "Ilyth", "Lythe", "Myrrl", "Nyxel", "Quyll", "Sylph"],
  ["Brukk", "Drazh", "Ghorm", "Grizk", "Krugg", "Mogzu", "Narzg", "Ogrok", "Skarg", "Thokk", "Urzog", "Vrazk", "Wurgh", "Zhurg"],
];

/** The most that a setup may ask for. */
export const LIMITS = { rounds: 100_000 };
