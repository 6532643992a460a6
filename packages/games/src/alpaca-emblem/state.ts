import { type Context, type DeepReadonly, z } from "@turnlog/engine";
import { ITEM_KINDS, PRESET_NAMES, UNIT_KINDS } from "./tables.ts";

/** Something that a unit carries. */
export interface Item {
  /** One of four weapons, a staff and three books. */
  kind: "axe" | "sword" | "spear" | "bow" | "staff" | "anima" | "darkness" | "light";
  /** The damage of a plain blow, or what a staff heals. */
  power: number;
  /** The least distance at which it works. */
  minRange: number;
  /** The greatest distance at which it works. */
  maxRange: number;
}

/** A piece of an army. */
export interface Unit {
  /** Its index in `units`. */
  id: number;
  /** Its player's seat. */
  owner: number;
  /** What it is, which decides what it may equip. */
  kind: "alpaca" | "archer" | "cleric" | "fighter" | "hero" | "swordMaster" | "sorcerer";
  /** Its column, or where it last stood. */
  x: number;
  /** Its row, or where it last stood. */
  y: number;
  /** May be fractional. */
  hp: number;
  /** What healing stops at. */
  maxHp: number;
  /** How far it may go in a turn. */
  movement: number;
  /** Whether it is on the map: false once it has died or its player is out. */
  alive: boolean;
  /** What it carries, the equipped item included. */
  items: Item[];
  /** An index in `items`, or `null`. */
  equipped: number | null;
  /** Whether it has moved in this turn. */
  moved: boolean;
  /** Whether it has used its item in this turn. */
  acted: boolean;
}

/** A match of Alpaca Emblem. Nothing in it is secret. */
export interface State {
  /** How many seats there are. */
  players: number;
  /** The map is `size` × `size` cells. */
  size: number;
  /** A string for each row, with `|` at `x` if a wall stands between columns `x` and `x + 1`, else `.`. */
  walls: string[];
  /** The last round, or `null` for no limit. */
  rounds: number | null;
  /** Counts from 1; 0 during manual deployment. */
  round: number;
  /** This round's seats, in the order of their turns. */
  order: number[];
  /** The seat whose turn it is. */
  turnOwner: number;
  /** The seats that are not out. */
  remaining: number[];
  /** How many items the deploying player has granted. */
  grants: number;
  /** Every unit there has been, by id. */
  units: Unit[];
  /** `null` until the match is over. */
  winners: number[] | null;
}

export type ItemKind = Item["kind"];
export type UnitKind = Unit["kind"];
/** The nine units that can be deployed. The sorcerers differ only in the book they start with. */
export type Preset = Exclude<UnitKind, "sorcerer"> | "animaSorcerer" | "darknessSorcerer" | "lightSorcerer";

// As the rules see them.
export type ReadonlyState = DeepReadonly<State>;
export type ReadonlyUnit = DeepReadonly<Unit>;
export type ReadonlyItem = DeepReadonly<Item>;

export const DEPLOYMENT_ROUND = 0;

export function isDeploying(state: ReadonlyState): boolean {
  return state.round === DEPLOYMENT_ROUND;
}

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
