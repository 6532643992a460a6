import { isContainer } from "@turnlog/base";
import { isSeat } from "@turnlog/engine/internal";
import { type Category, type Layout, sizeOf } from "./layout.ts";

/** A part of a view that was seen, and the seat that saw it. */
export interface Sample {
  readonly value: unknown;
  readonly seat: number;
}

/** How many of each thing get inputs of their own. */
interface Detail {
  readonly texts: number;
  /** Whole numbers with no more different values than this are categories too, as the ranks of cards are. */
  readonly numbers: number;
  readonly fields: number;
  readonly places: number;
  readonly groups: number;
  readonly depth: number;
}

/** The first of these that gives few enough inputs is used. */
const DETAILS: readonly Detail[] = [
  { texts: 256, numbers: 16, fields: 512, places: 1024, groups: 16, depth: 12 },
  { texts: 64, numbers: 4, fields: 512, places: 1024, groups: 4, depth: 8 },
  { texts: 16, numbers: 0, fields: 256, places: 1024, groups: 0, depth: 8 },
  { texts: 16, numbers: 0, fields: 64, places: 8, groups: 0, depth: 6 },
  { texts: 8, numbers: 0, fields: 16, places: 0, groups: 0, depth: 4 },
  { texts: 8, numbers: 0, fields: 16, places: 0, groups: 0, depth: 2 },
];
export const MAX_INPUTS = 4096;

/** Whether a value stands by itself, at one place of a list, or among items that are summed. */
type Role = "field" | "place" | "summed";

/** Times `Detail.numbers`. A number by itself is an amount, one on a board may be a piece, and one in a hand a card. */
const NUMBERS_BY_ROLE: Readonly<Record<Role, number>> = { field: 0, place: 1, summed: 8 };

/** A layout that tells the sampled views apart. `enums` are sets of texts: to see some of one is to expect them all. */
export function inferLayout(
  views: readonly Sample[],
  players: number,
  enums: readonly (readonly string[])[],
  maxInputs: number = MAX_INPUTS,
): Layout {
  let layout: Layout = {};
  for (const detail of DETAILS) {
    layout = new Inference(players, enums, detail).layoutOf(views, 0, "field");
    if (sizeOf(layout, players) <= maxInputs) break;
  }
  return layout;
}

class Inference {
  constructor(
    readonly players: number,
    readonly enums: readonly (readonly string[])[],
    readonly detail: Detail,
  ) {}

  layoutOf(samples: readonly Sample[], depth: number, role: Role): Layout {
    const scalars = this.#scalars(new Set(samples.map(({ value }) => (isContainer(value) ? undefined : value))), role);
    if (depth >= this.detail.depth) return scalars;
    const lists = samples.flatMap(({ value, seat }) => (Array.isArray(value) ? [{ value, seat }] : []));
    return { ...scalars, ...this.#fields(samples, depth + 1, role), ...this.#list(lists, depth + 1, role) };
  }

  #scalars(seen: ReadonlySet<unknown>, role: Role): Layout {
    const values = [...seen];
    const numbers = values.filter((value) => typeof value === "number").sort((a, b) => a - b);
    const isSeatLike = this.#maybeSeats(numbers);
    const most = this.detail.numbers * NUMBERS_BY_ROLE[role];
    const isFew = !isSeatLike && numbers.length > 2 && numbers.length <= most && numbers.every(Number.isInteger);
    const categories: Category[] = [
      ...(seen.has(null) ? [null] : []),
      ...this.#texts(values),
      ...(isFew ? numbers : []),
    ];
    const scale = numbers.reduce((largest, number) => Math.max(largest, Math.abs(number)), 1);
    return {
      ...((numbers.length > 0 || seen.has(true) || seen.has(false)) && { scale }),
      ...(isSeatLike && { seat: true }),
      ...(categories.length > 0 && { categories }),
    };
  }

  /** Many games write -1 for nobody. */
  #maybeSeats(values: readonly unknown[]): boolean {
    const seats = values.filter((value) => value !== -1);
    return seats.length > 1 && seats.every((value) => isSeat(value, this.players));
  }

  /** Too many different texts are names or sentences, of which nothing can be learnt. */
  #texts(values: readonly unknown[]): readonly string[] {
    const texts = values.filter((value) => typeof value === "string");
    if (texts.length === 0 || texts.length > this.detail.texts) return [];
    const fits = (known: readonly string[]): boolean =>
      known.length <= this.detail.texts && texts.every((text) => known.includes(text));
    return this.enums.find(fits) ?? texts.sort();
  }

  #fields(samples: readonly Sample[], depth: number, role: Role): Layout {
    const commonest = [...samplesByField(samples)].sort(([, a], [, b]) => b.length - a.length);
    const fields = commonest
      .slice(0, this.detail.fields)
      .map(([key, seen]) => [key, this.layoutOf(seen, depth, role)] as const);
    return fields.length > 0 ? { fields } : {};
  }

  #list(lists: readonly { value: readonly unknown[]; seat: number }[], depth: number, role: Role): Layout {
    if (lists.length === 0) return {};
    const longest = lists.reduce((most, { value }) => Math.max(most, value.length), 0);
    const items = lists.flatMap(({ value, seat }) => value.map((item) => ({ value: item, seat })));
    const isFixed = longest > 0 && lists.every(({ value }) => value.length === longest);
    if (isFixed && longest === this.players && longest > 1) {
      const placeOf = (place: number): Sample[] =>
        lists.map(({ value, seat }) => ({ value: value[(seat + place) % longest], seat }));
      return {
        bySeat: true,
        places: Array.from(lists[0].value, (_, place) => this.layoutOf(placeOf(place), depth, role)),
      };
    }
    // What one cell of a board has held, any other may hold.
    if (isFixed && longest <= this.detail.places)
      return { places: Array(longest).fill(this.layoutOf(items, depth, role === "summed" ? role : "place")) };
    // Counting face-down cards would only tell the length again, and not scaled.
    if (items.length > 0 && items.every(({ value }) => value === null)) return { lengthScale: longest };
    const groups = this.#groups(items);
    return {
      lengthScale: Math.max(1, longest),
      items: this.layoutOf(items, depth, "summed"),
      ...(groups && { groups }),
      ...(longest > 1 && role !== "summed" && { last: this.layoutOf(items, depth, "place") }),
    };
  }

  /** A field that all the items have, and that says whose they are or of what kind. */
  #groups(items: readonly Sample[]): Layout["groups"] {
    const fields = [...samplesByField(items)].filter(([, seen]) => seen.length === items.length);
    if (fields.length < 2) return undefined;
    for (const [field, seen] of fields) {
      const values = [...new Set(seen.map(({ value }) => value))];
      if (values.length < 2 || values.length > this.detail.groups) continue;
      if (values.every((value) => isSeat(value, this.players))) return { field };
      if (values.every((value) => typeof value === "string")) return { field, categories: this.#texts(values) };
    }
  }
}

function samplesByField(samples: readonly Sample[]): Map<string, Sample[]> {
  const fields = new Map<string, Sample[]>();
  for (const { value, seat } of samples) {
    if (!isContainer(value) || Array.isArray(value)) continue;
    for (const [key, field] of Object.entries(value)) {
      const seen = fields.get(key) ?? [];
      if (seen.push({ value: field, seat }) === 1) fields.set(key, seen);
    }
  }
  return fields;
}
