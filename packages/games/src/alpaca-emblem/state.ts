import type { DeepReadonly } from "@turnlog/engine";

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
