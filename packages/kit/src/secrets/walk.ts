import { isContainer } from "@turnlog/base";
import type { Annotation, Sight } from "./marks.ts";
import type { Place } from "./pool.ts";

/** A marked value's surroundings, while a state or an event is gone through. It changes as the walk moves on. */
export class Walk implements Place {
  zone = "";
  owner = -1;
  index = 0;
  piece: string | undefined = undefined;
  /** The objects around the value, the outermost first. */
  readonly scopes: Readonly<Record<string, unknown>>[] = [];

  /** `visit` gives what is to stand in place of each marked value. */
  constructor(readonly visit: (leaf: Leaf, value: unknown, walk: Walk) => unknown) {}
}

/** A marked schema, at one path. */
export interface Leaf {
  readonly sight: Sight;
  readonly path: string;
  /** The name of the nearest field around it. */
  readonly zone: string;
  readonly hasOwner: boolean;
  readonly isShownToOwner: boolean;
  /** The fields that name who else sees it, or who holds it, each with the depth of its object in `scopes`. */
  readonly viewers: readonly { readonly depth: number; readonly field: string }[];
}

/** Rebuilds a value with its marked parts replaced. All else is shared with the value. */
export type Mapper = <Value>(value: Value, walk: Walk) => Value;

export function isPublic(mark: Annotation | undefined): boolean {
  return mark?.kind === "open" || mark?.kind === "named" || mark?.kind === "held";
}

export function isSeenBy(viewer: number | "public", leaf: Leaf, walk: Walk): boolean {
  if (isPublic(leaf.sight)) return true;
  if (leaf.isShownToOwner && walk.owner === viewer) return true;
  for (const { depth, field } of leaf.viewers) {
    const who = walk.scopes[depth][field];
    if (who === viewer || who === true || (Array.isArray(who) && who.includes(viewer))) return true;
    if (isContainer(who) && who.owner === viewer) return true;
  }
  return false;
}

/** A state or an event as a viewer sees it. */
export function mask<Value>(map: Mapper, value: Value, viewer: number | "public" | "all"): Value {
  if (viewer === "all") return value;
  const hide: Walk["visit"] = (leaf, item, walk) =>
    isSeenBy(viewer, leaf, walk) ? item : leaf.sight.kind === "memory" ? leaf.sight.blank : null;
  return map(value, new Walk(hide));
}

/** Visits every marked value. */
export function forEachMarked(
  map: Mapper,
  value: object,
  visit: (leaf: Leaf, item: unknown, walk: Walk) => void,
): void {
  const keep: Walk["visit"] = (leaf, item, walk) => {
    visit(leaf, item, walk);
    return item;
  };
  map(value, new Walk(keep));
}
