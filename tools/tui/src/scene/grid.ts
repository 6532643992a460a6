import type { Cell, Grid, Mark, Point, Terrain } from "@turnlog/engine";
import { columnLabel, rowLabel } from "@turnlog/presenter";
import { centre, DIM, gap, type Look, type Row, restyle, run, type StyledText, widthOf } from "../text/row.ts";
import type { Window } from "./camera.ts";
import { isOutlined, labelWidthOf, type Scale, shiftOf } from "./grid-scale.ts";
import { drawSpan } from "./line.ts";

/** What is drawn over a grid, and how. */
export interface GridOptions {
  readonly cursor?: Point;
  /** Whether backgrounds can be shaded. If not, reach is marked with characters, as the other marks always are. */
  readonly shaded: boolean;
}

type Highlight = Mark["kind"] | "cursor" | "risky";

/** What stands on each side of a marked cell. Where two marks share a column, the higher rank has it. */
const FLANKS: Record<Highlight, { readonly pair: string; readonly rank: number; readonly look: Look }> = {
  cursor: { pair: "><", rank: 5, look: { bold: true, inverse: true } },
  actor: { pair: "[]", rank: 4, look: { color: "yellow", bold: true, shade: "actor" } },
  target: { pair: "()", rank: 3, look: { color: "red", bold: true, shade: "target" } },
  danger: { pair: "!!", rank: 2, look: { color: "yellow", shade: "danger" } },
  risky: { pair: ":!", rank: 2, look: { color: "yellow", bold: true, shade: "reach" } },
  reach: { pair: "::", rank: 1, look: { color: "cyan", shade: "reach" } },
};
const WALL: Look = { color: "orange" };
const FOG = "░";

/** All that a scene puts on one place. */
interface Contents {
  readonly cell: Cell | undefined;
  readonly terrain: Terrain | undefined;
  readonly mark: Mark | undefined;
  readonly isDangerous: boolean;
  readonly isFogged: boolean;
}

interface DrawnCell {
  readonly open: StyledText;
  readonly face: Row;
  readonly close: StyledText;
  readonly rank: number;
}

export function drawGrid(grid: Grid, scale: Scale, window: Window, options: GridOptions): Row[] {
  const cells = byPlace(grid.cells);
  const marks = byPlace(grid.marks ?? []);
  const dangers = byPlace((grid.marks ?? []).filter(({ kind }) => kind === "danger"));
  const terrain = byPlace(grid.terrain ?? []);
  const fog = byPlace(grid.fog ?? []);
  const [rightWalls, bottomWalls] = ["right", "bottom"].map((side) =>
    byPlace((grid.walls ?? []).filter((wall) => wall.side === side && grid.tiling !== "hex")),
  );
  const xs = Array.from({ length: window.width }, (_, index) => window.x + index);
  const outlined = isOutlined(grid, scale);
  const shift = shiftOf(grid, scale);

  /** Neighbouring cells that are in reach, or in danger, are shaded as one area. */
  const areaOver = (...places: readonly Point[]): Look => {
    const [kind, ...others] = places.map((place) => marks(place)?.kind);
    const isArea = (kind === "reach" || kind === "danger") && others.every((other) => other === kind);
    return isArea ? { shade: kind } : {};
  };
  const cellRow = (y: number): Row => {
    const drawn = xs.map((x) => {
      const place = { x, y };
      const contents = {
        cell: cells(place),
        terrain: terrain(place),
        mark: marks(place),
        isDangerous: !!dangers(place),
        isFogged: !!fog(place),
      };
      return drawCell(grid, scale, place, contents, options);
    });
    const side = outlined ? [run("│", DIM)] : [];
    const between = (index: number): Row => {
      const [left, right] = [drawn[index], drawn[index + 1]];
      if (!right) return [left.close, ...side];
      if (scale.gap === 1) return [left.rank >= right.rank ? left.close : right.open];
      if (scale.gap === 2) return [left.close, right.open];
      if (outlined) return [left.close, ...side, right.open];
      const x = xs[index];
      if (shift === 0 && fog({ x, y }) && fog({ x: x + 1, y }) && !rightWalls({ x, y }))
        return [left.close, run(FOG, DIM), right.open];
      const joint = rightWalls({ x, y }) ? run("┃", WALL) : gap(1, areaOver({ x, y }, { x: x + 1, y }));
      return [left.close, joint, right.open];
    };
    const row = [...side, drawn[0].open, ...drawn.flatMap(({ face }, index) => [...face, ...between(index)])];
    return y % 2 === 1 ? [gap(shift), ...row] : [...row, gap(shift)];
  };
  const spareRow = (y: number): Row => {
    const floor = (x: number): string => (bottomWalls({ x, y }) ? "━" : " ");
    const corner = (x: number): string => {
      if (rightWalls({ x, y }) && rightWalls({ x, y: y + 1 })) return "┃";
      return bottomWalls({ x: x + 1, y }) ? floor(x) : " ";
    };
    const column = (x: number): Point[] => [y, y + 1].map((row) => ({ x, y: row }));
    const runs = xs.flatMap((x) => [
      run(floor(x).repeat(scale.face + 2), { ...WALL, ...areaOver(...column(x)) }),
      run(corner(x), { ...WALL, ...areaOver(...column(x), ...column(x + 1)) }),
    ]);
    return runs.slice(0, -1);
  };

  const rows: { label: string; row: Row }[] = [];
  const last = window.y + window.height - 1;
  for (let y = window.y; y <= last; y++) {
    if (outlined) rows.push({ label: "", row: slopesUnder(y - 1, window, shift) });
    else if (scale.tall && y > window.y) rows.push({ label: "", row: spareRow(y - 1) });
    rows.push({ label: grid.labels ? rowLabel(grid, y) : "", row: cellRow(y) });
  }
  if (outlined) rows.push({ label: "", row: slopesUnder(last, window, shift) });
  return framed(grid, window, scale, rows);
}

/** The zigzag between a row of hexes and the next. `half` is half the width of a hex. */
function slopesUnder(y: number, window: Window, half: number): Row {
  const slopes = Array.from({ length: 2 * window.width + 1 }, (_, index) => {
    const touches = (row: number): boolean =>
      row >= window.y && row < window.y + window.height && index !== (row & 1 ? 0 : 2 * window.width);
    if (!touches(y) && !touches(y + 1)) return " ".repeat(half);
    const isFalling = (index + y) % 2 === 0;
    if (half === 2) return isFalling ? " ╲" : " ╱";
    const level = "-".repeat(half - 3);
    return isFalling ? ` '${level}.` : ` .${level}'`;
  });
  return [run(`${slopes.join("")} `, DIM)];
}

function byPlace<T extends Point>(things: readonly T[]): (place: Point) => T | undefined {
  const places = new Map(things.map((thing) => [`${thing.x},${thing.y}`, thing]));
  return ({ x, y }) => places.get(`${x},${y}`);
}

function drawCell(
  grid: Grid,
  scale: Scale,
  { x, y }: Point,
  { cell, terrain, mark, isDangerous, isFogged }: Contents,
  { cursor, shaded }: GridOptions,
): DrawnCell {
  const bare = isFogged ? FOG.repeat(scale.face) : (grid.empty ?? (isOutlined(grid, scale) ? " " : "·"));
  const ground =
    terrain?.text === undefined
      ? run(bare, { dim: !mark })
      : run(String(terrain.text), { color: terrain.color, dim: isFogged });
  const padded = centre([cell ? drawSpan(cell) : ground], scale.face);
  const face = mark ? restyle(padded, { shade: mark.kind }) : padded;
  const marking = mark?.kind === "reach" && isDangerous ? "risky" : mark?.kind;
  const highlight = cursor?.x === x && cursor.y === y ? "cursor" : marking;
  // Without outlines, only the gaps between them show how hexes lie.
  const needsGaps = grid.tiling === "hex" && !isOutlined(grid, scale) && !cell && terrain?.text === undefined;
  const flank = isFogged && !needsGaps ? run(FOG, DIM) : gap(1);
  if (!highlight) return { open: flank, face, close: flank, rank: 0 };
  const { pair, rank, look } = FLANKS[highlight];
  const [open, close] = highlight === "reach" && shaded ? "  " : pair;
  return { open: run(open, look), face, close: run(close, look), rank };
}

/** The border, with the columns' labels in it, and an arrow on each side where there is more to see. */
function framed(grid: Grid, window: Window, scale: Scale, rows: readonly { label: string; row: Row }[]): Row[] {
  const width = widthOf(rows[0].row);
  const margin = labelWidthOf(grid);
  const edge = (plain: string, arrow: string, more: boolean): StyledText =>
    more ? run(arrow, { color: "yellow", bold: true }) : run(plain, DIM);
  const [above, below] = [window.y > 0, window.y + window.height < grid.height];
  const [before, after] = [window.x > 0, window.x + window.width < grid.width];
  const middle = Math.floor(rows.length / 2);
  return [
    [gap(margin), edge("╭", "↑", above), run(topRule(grid, window, scale, width), DIM), edge("╮", "↑", above)],
    ...rows.map(({ label, row }, index) => [
      run(label.padStart(margin), DIM),
      edge("│", "←", before && index === middle),
      ...row,
      edge("│", "→", after && index === middle),
    ]),
    [gap(margin), edge("╰", "↓", below), run("─".repeat(width), DIM), edge("╯", "↓", below)],
  ];
}

function topRule(grid: Grid, window: Window, scale: Scale, width: number): string {
  let rule = "";
  if (grid.labels) {
    const pitch = scale.face + scale.gap;
    const every = Math.ceil((columnLabel(grid, grid.width - 1).length + 1) / pitch);
    const indent = (isOutlined(grid, scale) ? 2 : 1) + (window.y % 2) * shiftOf(grid, scale);
    const inset = indent + Math.floor((scale.face - 1) / 2);
    for (let index = 0; index < window.width; index++) {
      const longer = `${rule.padEnd(inset + index * pitch, "─")}${columnLabel(grid, window.x + index)}`;
      if ((window.x + index) % every === 0 && longer.length <= width) rule = longer;
    }
  }
  return rule.padEnd(width, "─");
}
