import { type Color, type DeepReadonly, DefinitionError, type Picture, type Random } from "@turnlog/engine";
import type { Secret } from "./marks.ts";

/** Where a secret lies. */
export interface Place<Zone = string> {
  /** The name of the nearest field around it. A pool's spare items lie `"nowhere"`. */
  readonly zone: Zone | "nowhere";
  /** The seat whose `perSeat` entry or piece it is in, or that queued the frame; else -1. */
  readonly owner: number;
  /** In the nearest list around it. */
  readonly index: number;
  /** The id of the piece that it is in, if any. */
  readonly piece?: string;
}

/** The names of a state's fields, at any depth. */
export type ZoneOf<T> = T extends readonly (infer Item)[]
  ? ZoneOf<Item>
  : T extends object
    ? { [Key in keyof T & string]: Key | ZoneOf<T[Key]> }[keyof T & string]
    : never;

/** How a card is drawn in a game that has no `scene` of its own. */
export interface CardLook {
  /** By default its value, as words. */
  readonly name?: string;
  /** What it does. */
  readonly text?: string;
  readonly cost?: string | number;
  readonly picture?: Picture;
  readonly color?: Color;
}

/** What hidden places may hold. Its functions get only a view, so they cannot leak. */
export type PoolDefinition<View, Item, Zone> = {
  /** How an item is drawn and named. */
  look?(item: Item): CardLook;
} & (
  | {
      /** Each owner has a pool of its own, like the decks in a deck-builder. */
      perSeat?: boolean;
      /** Some of the contents lie in no place, like an undealt card. */
      spare?: boolean;
      /** Every item, in places face up or down. `owner` is -1 unless the pool is `perSeat`. */
      contents(view: DeepReadonly<View>, owner: number): readonly Item[];
      /** Whether an item may lie in a hidden place, for all that the viewer knows. */
      allows?(view: DeepReadonly<View>, item: Item, place: Place<Zone>, viewer: number): boolean;
    }
  | {
      /** A value for one hidden place, where each is independent of the others, like dice. */
      guess(view: DeepReadonly<View>, place: Place<Zone>, random: Random): Item;
    }
);

/** A pool with its types erased. */
export interface Pool {
  readonly kind: "pool";
  readonly of: Secret<unknown>;
  readonly perSeat?: boolean;
  readonly spare?: boolean;
  contents?(view: object, owner: number): readonly unknown[];
  allows?(view: object, item: unknown, place: Place, viewer: number): boolean;
  guess?(view: object, place: Place, random: Random): unknown;
  look?(item: unknown): CardLook;
}

export const NOWHERE: Place = { zone: "nowhere", owner: -1, index: 0 };

export function poolPart(of: Secret<unknown>, definition: Omit<Pool, "kind" | "of">): Pool {
  if (typeof of?.hidden !== "function")
    throw new DefinitionError("g.pool takes what secret(…) returned, not a schema.");
  const { perSeat, spare, contents, allows, guess, look, ...others } = definition;
  const isWhole = guess ? !contents && !allows : contents !== undefined;
  if (isWhole && Object.keys(others).length === 0)
    return { kind: "pool", of, perSeat, spare, contents, allows, guess, look };
  const given = Object.keys(definition).join(", ");
  throw new DefinitionError(
    `A pool has { contents, allows?, perSeat?, spare? } or { guess }, not { ${given} }. Either may have look.`,
  );
}
