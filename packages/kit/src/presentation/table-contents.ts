import { isContainer, nameInWords, type Path, valueInWords } from "@turnlog/base";
import type { z } from "@turnlog/engine";
import type { Catalog } from "../catalog.ts";
import type { Position } from "../flow.ts";
import { markOf, type Secret, type Sight } from "../secrets/marks.ts";
import type { Shape } from "../types/shape.ts";

type Schema = z.core.$ZodType;
type SecretSight = Extract<Sight, { of: unknown }>;

/** A longer text is no counter. */
const LONGEST_COUNTER = 24;

/** Lists by seat of which each seat has one. */
const ONE_EACH = /\b(hand|deck|pile|board|score)s$/;

/** Where in a view something lies. */
interface Site {
  readonly path: Path;
  /** The seat whose it is, or -1. */
  readonly owner: number;
  readonly label: string;
}

/** A card where it lies. `item` is `null` if it lies face down. */
export interface Placed {
  readonly item: unknown;
  /** What else the state says of it, such as its damage. */
  readonly note?: string;
  /** How many of it there are, in a supply. */
  readonly count?: number;
}

/** Cards that lie together. A `hand` is for some eyes only, a `deck` for none, and a `supply` counts each kind of card. */
export interface Zone extends Site {
  readonly kind: "hand" | "deck" | "open" | "supply";
  readonly of: Secret<unknown>;
  readonly cards: readonly Placed[];
}

/** A view, sorted by its schema into cards, counters and all else. */
export class TableContents {
  readonly zones: Zone[] = [];
  readonly counters: (Site & { readonly value: string })[] = [];
  readonly others: (Site & { readonly value: unknown })[] = [];

  constructor(
    private readonly catalog: Catalog,
    shape: Shape,
    view: Position,
  ) {
    this.#addFields(shape, view, { path: [], owner: -1, label: "" });
    // Cards that a seat has taken up to look at lie in the arguments of pending work.
    for (const [index, { name, args }] of view.flow.pending.entries()) {
      const held = Object.entries(catalog.action(name).args).filter(([, schema]) => secretWithin(schema));
      const path = ["flow", "pending", index, "args"];
      this.#addFields(Object.fromEntries(held), args, { path, owner: -1, label: `${nameInWords(name)}:` });
    }
  }

  #addFields(shape: z.core.$ZodShape, value: object, site: Site): void {
    for (const [key, schema] of Object.entries(shape)) this.#add(schema, Reflect.get(value, key), inside(site, key));
  }

  #add(wrapped: Schema, value: unknown, site: Site): void {
    const schema = unwrapped(wrapped);
    const [mark, def] = [markOf(schema), defOf(schema)];
    if (mark?.kind === "memory") return;
    if (mark?.kind === "perSeat" && def.type === "array" && Array.isArray(value)) {
      for (const [owner, item] of value.entries()) {
        // In `players: perSeat(z.object({ gold }))`, only "gold" says anything.
        const label = defOf(unwrapped(def.element)).type === "object" ? "" : site.label.replace(ONE_EACH, "$1");
        this.#add(def.element, item, { path: [...site.path, owner], owner, label });
      }
      return;
    }
    const zone = this.#zoneOf(schema, value);
    if (zone) this.zones.push({ ...site, ...zone });
    else if (!isContainer(value)) this.#addPlain(value === null && !mark ? "none" : value, site);
    else if (def.type === "object") this.#addFields(def.shape, value, site);
    else {
      const part = partOf(schema);
      if (!part || !holdsSecrets(part)) this.#addPlain(value, site);
      else {
        const entries = Array.isArray(value) ? [...value.entries()] : Object.entries(value);
        for (const [key, item] of entries) this.#add(part, item, inside(site, key));
      }
    }
  }

  #addPlain(value: unknown, site: Site): void {
    if (value === undefined) return;
    const text = typeof value === "string" ? nameInWords(value) : valueInWords(value);
    const isFlat = !isContainer(value) || !Object.values(value).some(isContainer);
    if (isFlat && text.length <= LONGEST_COUNTER) this.counters.push({ ...site, value: text });
    else this.others.push({ ...site, value });
  }

  #zoneOf(schema: Schema, value: unknown): Omit<Zone, keyof Site> | undefined {
    const def = defOf(schema);
    const single = secretOf(schema);
    if (single) {
      const pool = this.catalog.pools.get(single.of);
      // A guessed value that stands alone, such as hidden money, is a counter.
      if (pool?.guess && !pool.look) return undefined;
      const isAbsent = value === undefined || (value === null && single.kind !== "hidden");
      return zone(single, isAbsent ? [] : [{ item: value }]);
    }
    if (def.type === "record" && isContainer(value)) return this.#supplyOf(value);
    if (def.type !== "array" || !Array.isArray(value)) return undefined;
    const listed = secretOf(def.element);
    const items = listed?.kind === "hidden" ? value : value.filter((item) => item !== null);
    if (listed)
      return zone(
        listed,
        items.map((item) => ({ item })),
      );
    // A list of cards in play, each with fields of its own.
    const element = defOf(unwrapped(def.element));
    const [first, second] =
      element.type === "object" ? Object.entries(element.shape).filter(([, field]) => secretWithin(field)) : [];
    const sight = first && !second && markOf(def.element)?.kind !== "piece" ? secretOf(first[1]) : undefined;
    return (
      sight &&
      zone(
        sight,
        items.map(({ [first[0]]: item, ...rest }) => ({ item, note: noteOf(rest) })),
      )
    );
  }

  /** A record of numbers whose keys are a pool's cards, such as a market. */
  #supplyOf(record: object): Omit<Zone, keyof Site> | undefined {
    const cards = Object.entries(record).map(([item, count]) => ({ item, count }));
    if (cards.length === 0 || cards.some(({ count }) => typeof count !== "number")) return undefined;
    const of = [...this.catalog.pools.keys()].find(({ schema }) =>
      cards.every(({ item }) => schema._zod.values?.has(item)),
    );
    return of && { kind: "supply", of, cards };
  }
}

function zone(sight: SecretSight, cards: readonly Placed[]): Omit<Zone, keyof Site> {
  return { kind: sight.kind !== "hidden" ? "open" : sight.to.length > 0 ? "hand" : "deck", of: sight.of, cards };
}

/** A flag is said only while it is set: "hp 3, tapped". */
function noteOf(fields: object): string | undefined {
  const notes = Object.entries(fields).flatMap(([key, value]) => {
    if (value === false || value === undefined) return [];
    return value === true ? nameInWords(key) : `${nameInWords(key)} ${valueInWords(value)}`;
  });
  return notes.join(", ") || undefined;
}

/** People count from 1. */
function inside({ path, owner, label }: Site, key: string | number): Site {
  return {
    path: [...path, key],
    owner,
    label: `${label} ${typeof key === "number" ? key + 1 : nameInWords(key)}`.trim(),
  };
}

function defOf(schema: Schema): z.core.$ZodTypes["_zod"]["def"] {
  return (schema as z.core.$ZodTypes)._zod.def;
}

/** Without `.optional()` and the like around it. */
function unwrapped(schema: Schema): Schema {
  const def = defOf(schema);
  return "innerType" in def && !markOf(schema) ? unwrapped(def.innerType) : schema;
}

/** The schema of a list's or a record's items. */
function partOf(schema: Schema): Schema | undefined {
  const def = defOf(unwrapped(schema));
  return def.type === "array" ? def.element : def.type === "record" ? def.valueType : undefined;
}

function secretOf(schema: Schema): SecretSight | undefined {
  const mark = markOf(unwrapped(schema));
  return mark && "of" in mark ? mark : undefined;
}

/** Whether it is a secret, or lists or records of one. */
function secretWithin(schema: Schema): boolean {
  const part = partOf(schema);
  return secretOf(schema) !== undefined || (part !== undefined && secretWithin(part));
}

/** As `secretWithin`, or an object with such a field. Pieces stand on a map, which a table cannot draw. */
function holdsSecrets(schema: Schema): boolean {
  const def = defOf(unwrapped(schema));
  if (markOf(schema)?.kind === "piece") return false;
  return def.type === "object" ? Object.values(def.shape).some(secretWithin) : secretWithin(schema);
}
