import { explore } from "turnlog/check";
import { connectFour, goofspiel, kuhnPoker, ticTacToe } from "turnlog/games";
import { expect, test } from "vitest";
import pig from "#fixtures/pig";
import { resolving } from "./plant.ts";

const column = ({ depths }, name) => depths.map((counts) => counts[name]);

test("tic-tac-toe has its known sequences, and 5,478 positions", async () => {
  const found = await explore(ticTacToe);
  expect(found).toMatchObject({ ok: true, complete: true, exhausted: true, warnings: [] });
  expect(column(found, "sequences")).toEqual([1, 9, 72, 504, 3024, 15120, 54720, 148176, 200448, 127872]);
  expect(column(found, "positions").reduce((sum, positions) => sum + positions)).toBe(5478);
});

test("simultaneous seats move in either order, to the same positions", async () => {
  const found = await explore(goofspiel, { setup: { cards: 2 }, depth: 2 });
  expect(found.depths.slice(1)).toEqual([
    { depth: 1, sequences: 4, positions: 4 },
    { depth: 2, sequences: 8, positions: 4 },
  ]);
  expect(found).toMatchObject({ complete: true, exhausted: false });
});

test("a command that is listed twice is one sequence", async () => {
  const twice = { ...kuhnPoker, legal: (state) => [...kuhnPoker.legal(state), ...kuhnPoker.legal(state)] };
  expect(column(await explore(twice), "sequences")).toEqual([1, 2, 4, 2]);
});

const idle = (resolve) => ({
  ...pig,
  legal: () => [{ type: "roll" }, { type: "hold" }],
  refuse: () => undefined,
  resolve,
});

test("equal states with the dice at different places are different positions", async () => {
  const game = idle(({ random, emit }, { type }) => {
    if (type === "roll") random.float();
    emit({ type: "turnPassed", to: 0 });
  });
  expect(column(await explore(game, { depth: 3 }), "positions")).toEqual([1, 2, 3, 4]);
});

test("a count beyond 2^53 is exact, and a game without end stops at the default depth", async () => {
  const found = await explore(idle(({ emit }) => emit({ type: "turnPassed", to: 0 })));
  expect(found.depths[52].sequences).toBe(2 ** 52);
  expect(found.depths[100].sequences).toBe(2n ** 100n);
  expect(found).toMatchObject({ complete: false, warnings: [expect.stringContaining("deeper than the default")] });
});

test("it stops at the cap, and counts only the depths that it searched whole", async () => {
  const found = await explore(connectFour, { depth: 8, maxPositions: 1000 });
  expect(column(found, "positions")).toEqual([1, 7, 49, 238]);
  expect(found).toMatchObject({
    ok: true,
    complete: false,
    warnings: [expect.stringContaining("cap of 1,000 positions")],
  });
});

test.for([
  [
    "invariant: O never wins",
    6,
    { invariants: { "O never wins": (state) => ticTacToe.outcome(state)?.winners[0] !== 1 } },
  ],
  [
    "step-invariant: O shuns the centre",
    2,
    { stepInvariants: { "O shuns the centre": ({ after }) => after.cells[4] !== 1 } },
  ],
  [
    "can-act",
    3,
    { legal: (state) => (state.cells.filter((owner) => owner === 0).length < 2 ? ticTacToe.legal(state) : []) },
  ],
  ["listed-accepted", 1, { legal: () => [{ type: "mark", cell: 0 }] }],
  ["no-throw", 1, resolving(ticTacToe, ({ state }) => state.cells[8] === 1 && state.missing.field)],
  [
    "no-hang",
    1,
    resolving(ticTacToe, ({ state }) => {
      while (state.cells[8] === 1);
    }),
  ],
])("it gives the shortest counterexample to %s", async ([law, steps, members]) => {
  const found = await explore({ ...ticTacToe, ...members }, { stepTimeoutMs: law === "no-hang" ? 300 : undefined });
  expect(found).toMatchObject({ ok: false, complete: false, failure: { law, steps, record: expect.any(String) } });
});
