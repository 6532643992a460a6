import { z } from "@turnlog/engine";
import { TOWER_KINDS } from "./tables.ts";

export const Command = z.discriminatedUnion("type", [
  z.strictObject({ type: z.literal("buildTower"), kind: z.enum(TOWER_KINDS), x: z.int(), y: z.int() }),
  z.strictObject({ type: z.literal("upgradeTower"), x: z.int(), y: z.int() }),
  z.strictObject({ type: z.literal("endTurn") }),
]);

/** What the player of Titan Defense can do: build, upgrade, or end the turn, which plays a round. */
export type Command = z.infer<typeof Command>;
