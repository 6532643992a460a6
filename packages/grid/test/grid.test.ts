import fc from "fast-check";
import { grid } from "turnlog/grid";
import { describe, expect, test } from "vitest";

const check = (...given) => fc.assert(fc.property(...given), { seed: 1, numRuns: 150 });

describe.for(["square4", "square8", "hex"])("on %s", (tiling) => {
  /** A map, two of its cells, and a cost for entering each cell. */
  const maps = fc.tuple(fc.integer({ min: 1, max: 9 }), fc.integer({ min: 1, max: 9 })).chain(([width, height]) => {
    const map = grid(tiling, width, height);
    const [cell, length] = [fc.constantFrom(...map.cells), map.cells.length];
    const costs = fc.array(fc.constantFrom(0, 1, 1, 2, 5, Infinity), { minLength: length, maxLength: length });
    return fc.record({ map: fc.constant(map), from: cell, to: cell, costs });
  });
  /** A cell's centre on the plane, where neighbours in a row are 1 apart. */
  const centre = (map, cell) =>
    tiling === "hex"
      ? [map.column(cell) + (map.row(cell) % 2) / 2, (map.row(cell) * Math.sqrt(3)) / 2]
      : [map.column(cell), map.row(cell)];
  const apart = ([x, y], [otherX, otherY]) => Math.hypot(x - otherX, y - otherY);

  /** Relaxes every edge until nothing changes. */
  function cheapest(map, from, costOf) {
    const costs = map.cells.map((cell) => (cell === from ? 0 : Infinity));
    for (const _ of map.cells) {
      for (const cell of map.cells)
        for (const next of map.neighbours(cell)) costs[next] = Math.min(costs[next], costs[cell] + costOf(next, cell));
    }
    return costs;
  }

  test("neighbours are the cells that touch, and distance counts steps", () => {
    check(maps, ({ map, from }) => {
      const touches = (cell) => apart(centre(map, from), centre(map, cell)) < (tiling === "square8" ? 1.5 : 1.1);
      expect(map.neighbours(from)).toEqual(map.cells.filter((cell) => cell !== from && touches(cell)));
      expect(map.cells.map((cell) => map.distance(from, cell))).toEqual(cheapest(map, from, () => 1));
      expect([map.cellAt(map.point(from)), map.cell(map.column(from), map.row(from))]).toEqual([from, from]);
    });
  });

  test("a line keeps to the cells nearest the straight one, and is the same backwards", () => {
    check(maps, fc.constantFrom(1, -1), ({ map, from, to }, side) => {
      const line = map.line(from, to, side);
      const steps = grid(tiling === "hex" ? "hex" : "square8", map.size.width, map.size.height).distance(from, to);
      expect(line).toHaveLength(Math.max(0, steps - 1));
      expect(map.line(to, from, side)).toEqual(line.toReversed());
      for (const [index, cell] of line.entries()) {
        const share = (index + 1) / steps;
        const point = centre(map, from).map((start, axis) => start + (centre(map, to)[axis] - start) * share);
        const nearest = Math.min(...map.cells.map((other) => apart(centre(map, other), point)));
        expect(apart(centre(map, cell), point)).toBeCloseTo(nearest);
      }
    });
  });

  test("sight is mutual, and the same on a map turned upside down", () => {
    check(maps, ({ map, from, to, costs }) => {
      const blocks = (cell) => costs[cell] > 2;
      const isClear = map.isClear(from, to, blocks);
      expect(map.isClear(to, from, blocks)).toBe(isClear);
      if (tiling === "hex" && map.size.height % 2 === 0) return;
      const flip = (cell) => map.cell(map.column(cell), map.size.height - 1 - map.row(cell));
      expect(map.isClear(flip(from), flip(to), (cell) => blocks(flip(cell)))).toBe(isClear);
    });
  });

  test("reach finds every cell within the budget, by a cheapest path", () => {
    check(maps, fc.constantFrom(0, 1, 3, 7, Infinity), ({ map, from, to, costs }, budget) => {
      const costOf = (next, last) => costs[next] + (next < last ? 1 : 0);
      const expected = cheapest(map, from, costOf).map((cost) => (cost > budget ? Infinity : cost));
      const reach = map.reach(from, budget, costOf);
      expect(map.cells.map(reach.cost)).toEqual(expected);
      const within = map.cells.filter((cell) => cell !== from && expected[cell] < Infinity);
      expect(reach.cells.toSorted((left, right) => left - right)).toEqual(within);
      const path = reach.path(to);
      if (!within.includes(to)) return void expect(path).toEqual([]);
      const steps = path.map((cell, index) => [cell, path[index - 1] ?? from]);
      expect(steps.every(([cell, last]) => map.distance(cell, last) === 1)).toBe(true);
      expect([path.at(-1), steps.reduce((sum, step) => sum + costOf(...step), 0)]).toEqual([to, expected[to]]);
    });
  });
});

test("the choice among equal paths, on which records depend, is fixed", () => {
  const pathOn = (tiling) =>
    grid(tiling, 4, 4)
      .reach(12, 9, () => 1)
      .path(3);
  expect(["square4", "square8", "hex"].map(pathOn)).toEqual([
    [8, 4, 0, 1, 2, 3],
    [9, 6, 3],
    [9, 5, 2, 3],
  ]);
});

test("sight passes between diagonal walls, but not round the edge of a hex map", () => {
  expect(grid("square4", 2, 2).isClear(0, 3, (cell) => cell === 1 || cell === 2)).toBe(true);
  expect(grid("hex", 3, 3).isClear(0, 6, (cell) => cell === 3)).toBe(false);
});

test("cells are named as in a spreadsheet", () => {
  expect([0, 25, 26, 30 + 2].map(grid("hex", 30, 2).name)).toEqual(["a1", "z1", "aa1", "c2"]);
});

test("mistakes say what to write", () => {
  const map = grid("hex", 3, 3);
  expect(() => grid("square", 3, 3)).toThrow('Write grid("square4" | "square8" | "hex", width, height)');
  expect(() => grid("hex", 1e5, 1e5)).toThrow("at most 1,000,000 cells");
  expect(() => map.distance(0, { x: 1, y: 1 })).toThrow(
    '{"x":1,"y":1} is not a cell. This map\'s are the numbers 0 to 8',
  );
  expect(() => map.neighbours(9)).toThrow("9 is not a cell");
  expect(() => map.reach(0, 3, () => 1.5)).toThrow("A step costs 1.5. Give a whole number");
  expect(() => map.reach(0, undefined, () => 1)).toThrow("The budget of reach is undefined");
  expect([map.cell(-1, 0), map.cell(3, 0), map.cell(0, 3)]).toEqual([undefined, undefined, undefined]);
});
