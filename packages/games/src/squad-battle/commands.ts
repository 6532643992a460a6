import { z } from "@turnlog/engine";

export const Command = z.strictObject({ type: z.literal("act"), target: z.int().min(0).optional() });
/** The unit that is due takes its turn. With free targeting, `target` is the id of the enemy that it goes for. */
export type Command = z.infer<typeof Command>;
