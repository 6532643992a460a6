import { type Color, type Mark, z } from "@turnlog/engine";

// What the terminal and the browser need of a scene or a prompt to draw it. Other fields are left alone.

const COLORS = ["red", "orange", "yellow", "green", "cyan", "blue", "magenta", "white", "gray"] satisfies Color[];
const MARKS = ["actor", "target", "reach", "danger"] satisfies Mark["kind"][];

const Text = z.custom<string | number>(
  (text) => typeof text === "string" || typeof text === "number",
  "expected a text",
);
const color = z.enum(COLORS).optional();
// An unknown one is drawn as the text, so it is only a warning.
const picture = z.unknown().optional();
const span = { text: Text, color, picture };
const point = { x: z.int(), y: z.int() };
const Point = z.object(point);
const Bar = z.object({ value: z.number(), max: z.number(), width: z.number().optional(), color });
const Line = z.union([Text, z.array(z.union([Text, z.object(span), Bar]))]);
const Marks = z.array(z.object({ ...point, kind: z.enum(MARKS) })).optional();

const Grid = z
  .object({
    width: z.int().min(1),
    height: z.int().min(1),
    tiling: z.enum(["square", "hex"]).optional(),
    cellWidth: z.int().optional(),
    empty: z.string().optional(),
    cells: z.array(z.object({ ...point, ...span, health: Bar.optional() })),
    walls: z.array(z.object({ ...point, side: z.enum(["right", "bottom"]) })).optional(),
    marks: Marks,
    fog: z.array(Point).optional(),
    focus: z.object({ x: z.number(), y: z.number() }).optional(),
    terrain: z.array(z.object({ ...point, text: Text.optional(), color, picture })).optional(),
    arrows: z.array(z.object({ from: Point, to: Point })).optional(),
  })
  .refine(({ tiling, walls }) => tiling !== "hex" || !walls?.length, "only a grid of squares can have walls")
  .superRefine(({ width, height, cells }, context) => {
    const index = cells.findIndex(({ x, y }) => x < 0 || y < 0 || x >= width || y >= height);
    if (index < 0) return;
    const message = `(${cells[index].x}, ${cells[index].y}) is outside the grid of ${width}×${height}`;
    context.addIssue({ code: "custom", path: ["cells", index], message });
  });

export const SceneShape = z.object({
  status: Line.optional(),
  grid: Grid.optional(),
  hands: z
    .array(z.object({ title: Text, color, cards: z.array(z.object({ text: Text.optional(), color, picture })) }))
    .optional(),
  areas: z
    .array(
      z.object({ title: Text.optional(), color, counters: z.array(z.object({ label: Text, value: Text })).optional() }),
    )
    .optional(),
  panels: z.array(z.object({ title: Text, color, lines: z.array(Line) })).optional(),
  legend: z.array(z.object({ ...span, name: Text })).optional(),
});

export const CursorShape = Point;

export const PromptShape = z.object({
  text: Line.optional(),
  marks: Marks,
  actions: z.array(z.object({ label: Text, cursor: Point.optional() })),
});

export const SentenceShape = z.string().optional();
