import { type Random, z } from "@turnlog/engine";
import { vary } from "./combat.ts";
import type { State, Unit, UnitClass } from "./state.ts";
import {
  BAG,
  BLUE,
  BLUE_CLASSES,
  BOARD_SIZE,
  CLASSES,
  DEFAULT_ROUNDS,
  GREEN,
  GREEN_CLASSES,
  LIMITS,
  MANA,
  NAMES,
  QUIVER,
  SQUAD_SIZE,
} from "./tables.ts";

export const Setup = z.strictObject({
  rounds: z.int().min(1).max(LIMITS.rounds).default(DEFAULT_ROUNDS),
  blue: z.array(z.enum(BLUE_CLASSES)).min(1).max(SQUAD_SIZE).optional().describe("Its squad; by default ten at random"),
  green: z
    .array(z.enum(GREEN_CLASSES))
    .min(1)
    .max(SQUAD_SIZE)
    .optional()
    .describe("Its squad; by default ten at random"),
  revival: z
    .enum(["equal", "byClass"])
    .default("equal")
    .describe("By class, a monk revives for less mana than a wizard, but gives less health"),
  arrowBag: z
    .enum(["endless", "byPower"])
    .default("endless")
    .describe("By power, a peasant has 8 arrows for each point of its power"),
  targeting: z.enum(["nearest", "free"]).default("nearest").describe("If it is free, players pick the targets"),
  variant: z.enum(["standard", "classic"]).default("standard").describe("Classic has no levels and no limit on reach"),
});
/** The squads and the optional rules of a battle. Every field has a default. */
export type Setup = z.input<typeof Setup>;
type FullSetup = z.output<typeof Setup>;

export function start(setup: FullSetup, random: Random): State {
  const { rounds, revival, targeting, variant } = setup;
  const blue = muster(setup, BLUE, 0, random);
  const units = [...blue, ...muster(setup, GREEN, blue.length, random)];
  // S4. The sort is stable, so equals stay Blue first, then by slot.
  const order = units.toSorted((a, b) => CLASSES[b.class].initiative - CLASSES[a.class].initiative).map(({ id }) => id);
  return { rules: { rounds, revival, targeting, variant }, round: 1, units, order, due: order[0], winners: null };
}

/** S1 to S3: the two squads, and the order in which their units act. */
function muster(setup: FullSetup, side: number, firstId: number, random: Random): Unit[] {
  const chosen: readonly UnitClass[] | undefined = side === BLUE ? setup.blue : setup.green;
  const offered: readonly UnitClass[] = side === BLUE ? BLUE_CLASSES : GREEN_CLASSES;
  const squad = chosen ?? Array.from({ length: SQUAD_SIZE }, () => random.pick(offered));
  const names = random.shuffle(NAMES[side]);
  return squad.map((unitClass, slot) => {
    const base = CLASSES[unitClass];
    const maxHealth = vary(random, base.health);
    const power = vary(random, base.power);
    return {
      id: firstId + slot,
      side,
      slot,
      class: unitClass,
      name: names[slot],
      x: side === BLUE ? 0 : BOARD_SIZE - 1,
      y: slot,
      health: maxHealth,
      maxHealth,
      power,
      agility: vary(random, base.agility),
      level: 1,
      arrows: base.role === "shooter" ? QUIVER : 0,
      bag: base.role === "supplier" ? fullBag(setup, power) : 0,
      mana: base.role === "mage" ? MANA.max : 0,
      claim: null,
      reserved: false,
      last: null,
    };
  });
}

function fullBag({ variant, arrowBag }: FullSetup, power: number): number | null {
  if (variant === "classic") return BAG.classic;
  return arrowBag === "byPower" ? BAG.perPower * power : null;
}

// Round limits cut short the few battles that neither side can win.
export const setups: readonly Setup[] = [
  { rounds: 100 },
  { rounds: 100, variant: "classic" },
  { rounds: 100, targeting: "free", revival: "byClass", arrowBag: "byPower" },
  { rounds: 1, blue: ["peasant"], green: ["peasant"] },
  { blue: ["robber", "sniper"], green: ["spearman"], targeting: "free", variant: "classic" },
  // Many mages, who compete for corpses and die with claims.
  {
    rounds: 100,
    blue: ["peasant", "peasant", "sniper", "peasant", "robber", "monk", "monk", "monk", "monk", "monk"],
    green: ["spearman", "spearman", "spearman", "spearman", "spearman", "crossbowman", "wizard", "wizard"],
  },
  // Healers hold out until the bag is empty.
  {
    rounds: 300,
    arrowBag: "byPower",
    blue: ["sniper", "sniper", "peasant"],
    green: ["wizard", "wizard", "wizard"],
  },
];
