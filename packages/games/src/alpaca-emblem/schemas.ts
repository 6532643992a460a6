import { type Context, z } from "@turnlog/engine";
import type { State } from "./state.ts";
import { ITEM_KINDS, PRESET_NAMES, UNIT_KINDS } from "./tables.ts";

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

const ItemSchema = z.object({ kind: z.enum(ITEM_KINDS), power: z.int(), minRange: z.int(), maxRange: z.int() });

export const Event = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("unitPlaced"),
    unit: z.int(),
    owner: z.int(),
    kind: z.enum(UNIT_KINDS),
    x: z.int(),
    y: z.int(),
    hp: z.number(),
    movement: z.int(),
    items: z.array(ItemSchema),
    equipped: z.int().nullable(),
  }),
  z.object({ type: z.literal("itemGranted"), unit: z.int(), item: ItemSchema, grants: z.int() }),
  z.object({ type: z.literal("unitMoved"), unit: z.int(), x: z.int(), y: z.int(), fromX: z.int(), fromY: z.int() }),
  z.object({ type: z.literal("itemEquipped"), unit: z.int(), item: z.int() }),
  z.object({
    type: z.literal("itemTraded"),
    unit: z.int(),
    item: z.int(),
    target: z.int(),
    equipped: z.int().nullable(),
  }),
  z.object({
    type: z.literal("unitDamaged"),
    unit: z.int(),
    by: z.int(),
    amount: z.number(),
    hp: z.number(),
    blow: z.enum(["strong", "plain", "weak"]),
  }),
  z.object({ type: z.literal("unitHealed"), unit: z.int(), by: z.int(), amount: z.number(), hp: z.number() }),
  z.object({ type: z.literal("unitDied"), unit: z.int() }),
  z.object({ type: z.literal("combatEnded"), attacker: z.int(), defender: z.int() }),
  z.object({
    type: z.literal("playerDefeated"),
    player: z.int(),
    reason: z.enum(["heroDied", "lastUnitDied", "resigned"]),
  }),
  z.object({ type: z.literal("roundBegan"), round: z.int(), order: z.array(z.int()) }),
  z.object({ type: z.literal("turnPassed"), to: z.int() }),
  z.object({
    type: z.literal("matchEnded"),
    winners: z.array(z.int()),
    reason: z.enum(["lastPlayerLeft", "roundLimit"]),
  }),
]);

/** What happens in Alpaca Emblem. `amount` is the HP really lost or gained, and `hp` what the unit has afterwards. */
export type Event = z.infer<typeof Event>;

export type EventOf<Type extends Event["type"]> = Extract<Event, { type: Type }>;

/** What `resolve` works with. */
export type Turn = Context<State, Event>;
