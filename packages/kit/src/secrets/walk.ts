import { isContainer } from "@turnlog/base";
import type { Annotation, Sight } from "./marks.ts";
import type { Place } from "./pool.ts";

/** A marked value's surroundings, while a state or an event is gone through. It changes as the walk moves on. */
export class Walk implements Place {
  zone = "";
  owner = -1;
  index = 0;
  piece: string | undefined = undefined;
  /** Where the value goes in what is being rebuilt. */
  holder: object = this;
  key: string | number = 0;
  /** The objects around the value, the outermost first. */
  readonly scopes: Readonly<Record<string, unknown>>[] = [];

  /** `visit` gives what is to stand in place of each marked value. */
  constructor(readonly visit: (leaf: Leaf, value: unknown, walk: Walk) => unknown) {}

  /** What is to stand in place of a list of marked values. Without it, each is visited. */
  visitAll?(leaf: Leaf, items: readonly unknown[]): unknown[];
}

/** Hides from one viewer. The items of a list are seen by the same viewers, so it asks once for them all. */
class MaskingWalk extends Walk {
  constructor(readonly viewer: number | "public") {
    super((leaf, item, walk) => (isSeenBy(viewer, leaf, walk) ? item : blankOf(leaf)));
  }

  override visitAll(leaf: Leaf, items: readonly unknown[]): unknown[] {
    return isSeenBy(this.viewer, leaf, this) ? [...items] : items.map(() => blankOf(leaf));
  }
}

function blankOf({ sight }: Leaf): unknown {
  return sight.kind === "memory" ? sight.blank : null;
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
  return viewer === "all" ? value : map(value, new MaskingWalk(viewer));
}

/** Visits every marked value. Returns the value as it was rebuilt on the way. */
export function forEachMarked<Value>(
  map: Mapper,
  value: Value,
  visit: (leaf: Leaf, item: unknown, walk: Walk) => void,
): Value {
  const keep: Walk["visit"] = (leaf, item, walk) => {
    visit(leaf, item, walk);
    return item;
  };
  return map(value, new Walk(keep));
}
