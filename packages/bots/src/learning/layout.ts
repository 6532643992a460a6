import { z } from "@turnlog/engine";

/** A value that gets an input of its own. */
export type Category = string | number | null;

/**
 * Which inputs one part of a view fills. A part may be a number in one view and a list in another, so each member
 * applies when the value is of its kind. Policy files store this, so its meaning must never change.
 */
export interface Layout {
  /** One input: the number divided by this. A boolean is 0 or 1. */
  readonly scale?: number;
  /** An input for each seat, counted from the viewer's, for a number that may name a seat. */
  readonly seat?: boolean;
  /** An input for each, which is 1 if the value is that one. */
  readonly categories?: readonly Category[];
  readonly fields?: readonly (readonly [key: string, layout: Layout])[];
  /** The first items of a list, each by its place. */
  readonly places?: readonly Layout[];
  /** The list has an item for each seat, and its places are counted from the viewer's. */
  readonly bySeat?: boolean;
  /** One input: the list's length divided by this. */
  readonly lengthScale?: number;
  /** The sum over a list's items, which counts the categories. */
  readonly items?: Layout;
  /** The items are summed apart, by the value of one field: one of `categories`, or without those a seat. */
  readonly groups?: { readonly field: string; readonly categories?: readonly Category[] };
  /** The last item of a list, such as the top of a pile. */
  readonly last?: Layout;
}

const categories = z.array(z.union([z.string(), z.number(), z.null()])).optional();

export const layoutSchema: z.ZodType<Layout> = z.lazy(() =>
  z.strictObject({
    scale: z.number().positive().optional(),
    seat: z.boolean().optional(),
    categories,
    fields: z.array(z.tuple([z.string(), layoutSchema])).optional(),
    places: z.array(layoutSchema).optional(),
    bySeat: z.boolean().optional(),
    lengthScale: z.number().positive().optional(),
    items: layoutSchema.optional(),
    groups: z.strictObject({ field: z.string(), categories }).optional(),
    last: layoutSchema.optional(),
  }),
);

/** How many inputs a layout fills. */
export function sizeOf(layout: Layout | undefined, players: number): number {
  if (!layout) return 0;
  const { scale, seat, categories = [], fields = [], places = [], lengthScale, items, groups, last } = layout;
  const parts = [...fields.map(([, field]) => field), ...places, last];
  const own = (scale ? 1 : 0) + (seat ? players : 0) + categories.length + (lengthScale ? 1 : 0);
  const sums = groups ? (groups.categories?.length ?? players) : 1;
  return parts.reduce((size, part) => size + sizeOf(part, players), own + sums * sizeOf(items, players));
}
