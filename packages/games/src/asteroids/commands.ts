import { z } from "@turnlog/engine";
import { DIRECTIONS } from "./tables.ts";

export const Command = z.discriminatedUnion("type", [
  z.strictObject({ type: z.literal("move"), direction: z.enum(DIRECTIONS) }),
  z.strictObject({ type: z.literal("shoot") }),
  z.strictObject({ type: z.literal("switchAmmo") }),
  z.strictObject({ type: z.literal("useAbility") }),
  z.strictObject({ type: z.literal("wait") }),
]);

/** What the pilot of Asteroids does with one tick. */
export type Command = z.infer<typeof Command>;
