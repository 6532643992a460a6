import { z } from "@turnlog/engine";
import { ITEM_KINDS, PRESET_NAMES } from "./tables.ts";

const Index = z.int().min(0);

export const Command = z.discriminatedUnion("type", [
  z.strictObject({ type: z.literal("move"), unit: Index, x: z.int(), y: z.int() }),
  z.strictObject({ type: z.literal("equip"), unit: Index, item: Index }),
  z.strictObject({ type: z.literal("trade"), unit: Index, item: Index, target: Index }),
  z.strictObject({ type: z.literal("useItemOn"), unit: Index, target: Index }),
  z.strictObject({ type: z.literal("endTurn") }),
  z.strictObject({ type: z.literal("resign") }),
  z.strictObject({
    type: z.literal("placeUnit"),
    preset: z.enum(PRESET_NAMES),
    armed: z.boolean(),
    x: z.int(),
    y: z.int(),
  }),
  z.strictObject({ type: z.literal("grantItem"), unit: Index, kind: z.enum(ITEM_KINDS) }),
]);

/** What a player of Alpaca Emblem may ask for. `unit` and `target` are ids; `item` is an index in the unit's list. */
export type Command = z.infer<typeof Command>;

export type CommandOf<Type extends Command["type"]> = Extract<Command, { type: Type }>;
