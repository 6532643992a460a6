import { formatPath, isContainer, valueAt } from "@turnlog/base";
import { z } from "@turnlog/engine";
import { layoutSchema } from "../layout.ts";

export const LIMITS = { cells: 4096, lists: 8, kinds: 24, contents: 32, weights: 2_000_000 };

/** Whose a piece is, to the seat that values it. */
export const STANCES = ["own", "rival", "nobody"] as const;
export type Stance = (typeof STANCES)[number];

const Path = z.array(z.string()).max(2);

/** Fields that are encoded as a view is. Of those inputs, the `flags` were only ever 0 or 1. The others are amounts. */
const Fields = z.strictObject({ layout: layoutSchema, flags: z.array(z.int()) });
export type Fields = z.infer<typeof Fields>;

/** A field of the state that holds a piece, or a list of them. All other names are of a piece's fields. */
const Pieces = z.strictObject({
  field: z.string(),
  /** Where a piece has its cell's number, or its column and its row. */
  place: z.array(Path).min(1).max(2),
  /** `true` if the list has one piece for each seat. */
  owner: z.union([z.string(), z.literal(true)]).optional(),
  stances: z.array(z.enum(STANCES)).max(STANCES.length),
  kind: z
    .strictObject({
      field: z.string(),
      values: z
        .array(z.union([z.string(), z.boolean()]))
        .min(1)
        .max(LIMITS.kinds),
    })
    .optional(),
  /** `full` is by kind. A piece with no health is out of play. */
  health: z.strictObject({ field: z.string(), full: z.array(z.number().min(1)) }).optional(),
  /** So is one whose field has this value. */
  gone: z.strictObject({ field: z.string(), value: z.boolean() }).optional(),
  rest: Fields,
});
export type Pieces = z.infer<typeof Pieces>;

/** A field of the state with an item for each cell, in one list, in rows or in columns. `contents` are as `contentOf` gives them. */
const Board = z.strictObject({
  field: z.string(),
  contents: z
    .array(z.union([z.string(), z.number(), z.boolean(), z.null()]))
    .min(2)
    .max(LIMITS.contents),
  /** Whether the contents are the seats, after one for an empty cell. */
  holdsSeats: z.boolean(),
});
export type Board = z.infer<typeof Board>;

/** Where a state keeps what stands on its map. Policy files store this, so its meaning must never change. */
export const mapLayoutSchema = z
  .strictObject({
    width: z.int().min(1),
    height: z.int().min(1),
    isHex: z.boolean(),
    pieces: z.array(Pieces).max(LIMITS.lists),
    boards: z.array(Board).max(LIMITS.lists),
    /** A number that tells how far a match has come, and the range that it was seen in. */
    clock: z.strictObject({ path: Path, least: z.number(), range: z.number().min(1) }).optional(),
    rest: Fields,
  })
  .refine(({ width, height }) => width * height <= LIMITS.cells, { error: `a map has at most ${LIMITS.cells} cells` });
export type MapLayout = z.infer<typeof mapLayoutSchema>;
export type MapSize = Pick<MapLayout, "width" | "height" | "isHex">;

export function fieldOf(holder: unknown, field: string): unknown {
  return isContainer(holder) ? holder[field] : undefined;
}

/** A field's list, the values of its record of objects, or the one thing that it holds. */
export function itemsIn(state: object, field: string): readonly unknown[] {
  const held = fieldOf(state, field) ?? [];
  if (Array.isArray(held)) return held;
  const values = isContainer(held) ? Object.values(held) : [held];
  return values.every(isContainer) ? values : [held];
}

/** The number of a piece's cell, or -1 if it is not on the map. */
export function cellOf(piece: unknown, place: Pieces["place"], { width, height }: MapSize): number {
  const first = place[0].reduce(fieldOf, piece);
  if (place.length === 1) return isBelow(first, width * height) ? first : -1;
  const row = place[1].reduce(fieldOf, piece);
  return isBelow(first, width) && isBelow(row, height) ? row * width + first : -1;
}

function isBelow(value: unknown, limit: number): value is number {
  return typeof value === "number" && Number.isInteger(value) && value >= 0 && value < limit;
}

/** What a board's cells hold, row by row. Lists that are not as long as the map's `width` are its columns. */
export function cellsIn(state: object, field: string, width?: number): readonly unknown[] {
  const list = itemsIn(state, field);
  const [first] = list;
  if (!Array.isArray(first)) return list;
  if (first.length === (width ?? first.length)) return list.flat();
  return first.flatMap((_, row) => list.map((column) => fieldOf(column, String(row))));
}

export function contentOf(cell: unknown): Board["contents"][number] {
  if (typeof cell === "number" || typeof cell === "string" || typeof cell === "boolean") return cell;
  return isContainer(cell) ? JSON.stringify(cell) : null;
}

/** From -1 at the start of a match to 1 near its end. */
export function timeOf(state: object, { clock }: MapLayout): number {
  const time = clock && valueAt(state, clock.path);
  return clock && typeof time === "number" ? 2 * Math.max(0, Math.min(1, (time - clock.least) / clock.range)) - 1 : 0;
}

export function describeMap({ width, height, isHex }: MapSize): string {
  return `${width} × ${height} ${isHex ? "hexes" : "squares"}`;
}

/** In sentences, so that an author can see where the inference went wrong. */
export function describeMapLayout(layout: MapLayout): string[] {
  const { pieces, boards, clock, rest } = layout;
  return [
    `The map has ${describeMap(layout)}.`,
    ...boards.map(
      ({ field, contents, holdsSeats }) =>
        `${field} is a board, whose cells hold ${holdsSeats ? "seats" : `one of ${contents.length} things`}.`,
    ),
    ...pieces.map(describePieces),
    `Off the map, it reads ${namesIn(rest) || "nothing"}.`,
    ...(clock ? [`It tells the time by ${formatPath(clock.path)}.`] : []),
  ];
}

function describePieces({ field, place, owner, kind, health, gone, rest }: Pieces): string {
  const facts = [
    place[0].length > 0 ? `place in ${place.map((path) => formatPath(path)).join(" and ")}` : "given by their cells",
    owner === true ? "one for each seat" : owner === undefined ? "no owner" : `seat in ${owner}`,
    kind && `${kind.values.length} kinds in ${kind.field}`,
    health && `health in ${health.field}`,
    gone && `out of play when ${gone.field} is ${gone.value}`,
    namesIn(rest) && `it reads their ${namesIn(rest)}`,
  ];
  return `${field} holds pieces: ${facts.filter(Boolean).join("; ")}.`;
}

function namesIn({ layout }: Fields): string {
  return (layout.fields ?? []).map(([name]) => name).join(", ");
}
