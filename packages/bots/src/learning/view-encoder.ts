import { isContainer } from "@turnlog/base";
import { isSeat } from "@turnlog/engine/internal";
import { type Category, type Layout, sizeOf } from "./layout.ts";

/** Adds a value to the inputs that begin at `at`. */
type Writer = (value: unknown, seat: number, inputs: Float32Array, at: number) => void;

/** Turns a seat's view into a fixed number of inputs: first one for each seat, which marks the viewer, then the layout's. */
export class ViewEncoder {
  readonly size: number;
  readonly #write: Writer;

  constructor(
    readonly layout: Layout,
    readonly players: number,
  ) {
    this.size = players + sizeOf(layout, players);
    this.#write = writerOf(layout, players);
  }

  /** Overwrites `size` inputs from `at` on. They are never NaN. What the layout does not know is left out. */
  encode(view: unknown, seat: number, inputs: Float32Array = new Float32Array(this.size), at = 0): Float32Array {
    inputs.fill(0, at, at + this.size);
    inputs[at + seat] = 1;
    this.#write(view, seat, inputs, at + this.players);
    return inputs;
  }
}

/** Far beyond any useful input, and far enough below the largest 32-bit float that sums stay finite. */
const MAX_INPUT = 1e6;

function writerOf(layout: Layout, players: number): Writer {
  const { scale, seat: isSeatLike, categories, fields, places, bySeat, lengthScale, items, groups, last } = layout;
  const scalarSize = sizeOf({ scale, seat: isSeatLike, categories }, players);
  const writeScalar = scalarWriter(layout, players);
  if (!(fields || places || lengthScale || items || last)) return writeScalar;
  const writeFields = fieldsWriter(fields ?? [], players);
  const writeList = listWriter({ places, bySeat, lengthScale, items, groups, last }, players);
  const listStart = scalarSize + sizeOf({ fields }, players);
  return (value, seat, inputs, at) => {
    if (Array.isArray(value)) writeList(value, seat, inputs, at + listStart);
    else if (isContainer(value)) writeFields(value, seat, inputs, at + scalarSize);
    else writeScalar(value, seat, inputs, at);
  };
}

function scalarWriter({ scale, seat: isSeatLike, categories = [] }: Layout, players: number): Writer {
  const seatsStart = scale ? 1 : 0;
  const categoriesStart = seatsStart + (isSeatLike ? players : 0);
  const indexes = indexesOf(categories);
  return (value, seat, inputs, at) => {
    if (scale && (typeof value === "number" || value === true)) {
      inputs[at] += Math.max(-MAX_INPUT, Math.min(MAX_INPUT, +value / scale)) || 0;
    }
    if (isSeatLike && isSeat(value, players)) inputs[at + seatsStart + seatsAfter(seat, value, players)]++;
    const index = indexes?.get(value);
    if (index !== undefined) inputs[at + categoriesStart + index]++;
  };
}

function fieldsWriter(fields: NonNullable<Layout["fields"]>, players: number) {
  const keys = fields.map(([key]) => key);
  const { writers, starts } = inRow(
    fields.map(([, field]) => field),
    players,
  );
  return (value: Record<string, unknown>, seat: number, inputs: Float32Array, at: number): void => {
    for (let index = 0; index < keys.length; index++)
      writers[index](value[keys[index]], seat, inputs, at + starts[index]);
  };
}

function listWriter({ places = [], bySeat, lengthScale, items, groups, last }: Layout, players: number) {
  const { writers, starts } = inRow([...places, last ?? {}, { scale: lengthScale }, items ?? {}], players);
  const [writeLast, writeLength, writeItem] = writers.slice(places.length);
  const [lastStart, lengthStart, itemsStart] = starts.slice(places.length);
  const groupOf = groupFinder(groups, players);
  const itemSize = sizeOf(items, players);
  return (list: readonly unknown[], seat: number, inputs: Float32Array, at: number): void => {
    for (let place = 0; place < places.length; place++) {
      writers[place](list[bySeat ? (seat + place) % players : place], seat, inputs, at + starts[place]);
    }
    if (last) writeLast(list.at(-1), seat, inputs, at + lastStart);
    if (lengthScale) writeLength(list.length, seat, inputs, at + lengthStart);
    if (!items) return;
    for (const item of list) {
      const group = groupOf(item, seat);
      if (group !== undefined) writeItem(item, seat, inputs, at + itemsStart + group * itemSize);
    }
  };
}

function groupFinder(groups: Layout["groups"], players: number): (item: unknown, seat: number) => number | undefined {
  if (!groups) return () => 0;
  const indexes = indexesOf(groups.categories ?? []);
  return (item, seat) => {
    const value = isContainer(item) ? item[groups.field] : undefined;
    if (groups.categories) return indexes?.get(value);
    return isSeat(value, players) ? seatsAfter(seat, value, players) : undefined;
  };
}

/** Writers for layouts that lie one after another, and where each begins. */
function inRow(layouts: readonly Layout[], players: number): { writers: Writer[]; starts: number[] } {
  const starts = [0];
  for (const layout of layouts) starts.push(starts[starts.length - 1] + sizeOf(layout, players));
  return { writers: layouts.map((layout) => writerOf(layout, players)), starts };
}

function indexesOf(categories: readonly Category[]): ReadonlyMap<unknown, number> | undefined {
  return categories.length > 0 ? new Map(categories.map((category, index) => [category, index])) : undefined;
}

/** How many seats after the viewer's another one comes. */
function seatsAfter(viewer: number, other: number, players: number): number {
  return other >= viewer ? other - viewer : other - viewer + players;
}
