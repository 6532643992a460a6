import pig from "@turnlog/fixtures/pig";
import { toy } from "@turnlog/fixtures/toy";
import { startMatch } from "turnlog";
import { explore } from "turnlog/check";
import { connectFour, goofspiel, kuhnPoker, ticTacToe } from "turnlog/games";
import { expect, test } from "vitest";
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

test("with all dice it visits every deal, and every roll", async () => {
  const poker = await explore(kuhnPoker, { allDice: true });
  expect(poker).toMatchObject({ ok: true, complete: true, exhausted: true });
  expect(column(poker, "sequences")).toEqual([6, 12, 24, 12]);
  const dice = await explore({ ...pig, legal: () => [{ type: "roll" }] }, { allDice: true, depth: 2 });
  expect(column(dice, "sequences")).toEqual([1, 6, 36]);
});

test("a fault that one seed misses is found with all dice, as a match that its seed repeats", async () => {
  const game = { ...pig, invariants: { "the pot is never 12": ({ pot }) => pot !== 12 } };
  expect((await explore(game, { depth: 2 })).ok).toBe(true);
  const { failure, warnings } = await explore(game, { allDice: true });
  expect([failure.steps, warnings]).toEqual([2, []]);
  const match = startMatch(pig, { seed: failure.seed });
  for (const _ of [1, 2]) match.play(0, { type: "roll" });
  expect(match.state.pot).toBe(12);
});

test("so is a bad deal", async () => {
  const invariants = { "no king meets a queen": ({ cards }) => cards.join() !== "K,Q" };
  const { failure } = await explore({ ...kuhnPoker, invariants }, { allDice: true });
  expect(startMatch(kuhnPoker, { seed: failure.seed }).state.cards).toEqual(["K", "Q"]);
});

test("a fault too rare for any seed that is tried still gets its record", async () => {
  const lucky = (random) => random.weighted([0, 1], (hit) => (hit ? 1e-9 : 1));
  const game = toy({
    start: (_, random) => ({ hits: lucky(random) }),
    resolve: ({ state, emit, random }) => emit({ type: "hit", hits: state.hits + lucky(random) }),
    reduce: (state, { hits }) => void Object.assign(state, { hits }),
    invariants: { "three hits never happen": ({ hits }) => hits < 3 },
  });
  const { failure, warnings } = await explore(game, { allDice: true });
  expect(failure).toMatchObject({ law: "invariant: three hits never happen", steps: 2 });
  expect(failure.record).toContain('{"type":"hit","hits":3}');
  expect(warnings).toEqual([expect.stringContaining("its seed does not repeat it")]);
});

test("dice that cannot be listed are refused, and are no broken law", async () => {
  const game = idle(({ random, emit }) => emit({ type: "turnPassed", to: Number(random.float() < 0.5) }));
  await expect(explore(game, { allDice: true })).rejects.toThrow(/at step 1: it calls random\.float/);
});

test.for([
  ["unlisted", "only the listed examples of mark"],
  ["anytime", "the anytime commands (mark)"],
])("it is not complete where it leaves out %s commands", async ([member, warning]) => {
  const found = await explore({ ...ticTacToe, [member]: ["mark"] }, { depth: 2 });
  expect(found).toMatchObject({ ok: true, complete: false, warnings: [expect.stringContaining(warning)] });
});
