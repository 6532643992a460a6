import { z } from "@turnlog/engine";

const unit = z.int();
const target = z.int();

const PassReason = z.enum(["noArrows", "noTarget", "blocked", "emptyBag", "notNeeded", "noMana", "waiting"]);
export type PassReason = z.infer<typeof PassReason>;

export const Deed = z.discriminatedUnion("type", [
  z.object({ type: z.literal("hit"), unit, target, damage: z.int(), critical: z.boolean(), health: z.int() }),
  z.object({ type: z.literal("missed"), unit, target }),
  z.object({ type: z.literal("stepped"), unit, target, x: z.int(), y: z.int() }),
  z.object({ type: z.literal("supplied"), unit, target, arrows: z.int(), bag: z.int().nullable() }),
  z.object({ type: z.literal("healed"), unit, target, amount: z.int(), health: z.int(), mana: z.int() }),
  z.object({ type: z.literal("reserved"), unit, target }),
  z.object({ type: z.literal("revived"), unit, target, x: z.int(), y: z.int(), health: z.int(), mana: z.int() }),
  z.object({ type: z.literal("passed"), unit, reason: PassReason }),
]);
/** What a unit does with its turn. `health` and `arrows` are the target's afterwards; `mana` and `bag` are its own. */
export type Deed = z.infer<typeof Deed>;

export const Event = z.discriminatedUnion("type", [
  ...Deed.options,
  z.object({ type: z.literal("arrowSpent"), unit, arrows: z.int() }),
  z.object({ type: z.literal("manaGained"), unit, mana: z.int() }),
  z.object({ type: z.literal("died"), unit }),
  z.object({ type: z.literal("levelGained"), unit, level: z.int() }),
  z.object({ type: z.literal("claimDropped"), unit }),
  z.object({ type: z.literal("reservationLifted"), unit }),
  z.object({ type: z.literal("unitCalled"), unit }),
  z.object({ type: z.literal("roundBegan"), round: z.int() }),
  z.object({ type: z.literal("matchEnded"), winners: z.array(z.int()) }),
]);
/** What happens in a battle: the units' deeds, what comes of them, and the passing of turns. */
export type Event = z.infer<typeof Event>;
