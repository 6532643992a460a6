import { createRandom, startSimulation } from "turnlog";
import { given } from "turnlog/check";
import { connectFour } from "turnlog/games";
import { expect, test } from "vitest";

const after = (columns) =>
  [...columns].reduce((game, column) => game.when({ type: "drop", column: Number(column) }), given(connectFour));

test.each([
  ["across", "0011332"],
  ["down", "0101010"],
  ["up to the right", "01122323363"],
  ["up to the left", "65544343303"],
])("four in a row wins %s", (_, columns) => {
  after(columns).thenOutcome({ winners: [0] });
});

test("a line does not wrap around the edge", () => {
  after("5061031").thenOutcome(undefined);
});

test("a full column is refused, and is not legal", () => {
  const { match } = after("3333333").thenRefused("column-full", "Column 3");
  expect(match.legal(0).map(({ column }) => column)).toEqual([0, 1, 2, 4, 5, 6]);
});

test("there are 5,673,234 sequences and 184,275 positions at ply 8", () => {
  let layer = new Map([["", { simulation: startSimulation(connectFour), sequences: 1 }]]);
  for (let ply = 0; ply < 8; ply++) {
    const next = new Map();
    for (const { simulation, sequences } of layer.values()) {
      for (const command of simulation.legal(ply % 2)) {
        const child = simulation.clone();
        child.apply(ply % 2, command);
        const key = JSON.stringify(child.state);
        next.set(key, { simulation: child, sequences: sequences + (next.get(key)?.sequences ?? 0) });
      }
    }
    layer = next;
  }
  expect(layer.size).toBe(184_275);
  expect([...layer.values()].reduce((sum, { sequences }) => sum + sequences, 0)).toBe(5_673_234);
});

test("the first player wins 55.6% of random games, and a few fill the board", () => {
  const games = 40_000;
  const random = createRandom("connect four");
  const start = startSimulation(connectFour);
  let wins = 0;
  let draws = 0;
  for (let played = 0; played < games; played++) {
    const game = start.clone(random);
    while (!game.outcome) game.apply(game.active[0], random.pick(game.legal(game.active[0])));
    if (game.outcome.winners[0] === 0) wins++;
    if (game.outcome.winners.length === 0) draws++;
  }
  expect(Math.abs(wins / games - 0.556)).toBeLessThan(3 * Math.sqrt((0.556 * 0.444) / games));
  expect(draws).toBeGreaterThan(0);
});

test("the scene shows the discs, and the controls show where the next would land", () => {
  const { match } = after("33");
  const { grid } = connectFour.scene(match.state, "all", match.steps[1].events);
  expect(grid.cells).toMatchObject([
    { x: 3, y: 4, text: "○" },
    { x: 3, y: 5, text: "●" },
  ]);
  const prompt = connectFour.controls.prompt({ view: match.state, legal: match.legal(0), cursor: { x: 3, y: 0 } });
  expect(prompt.marks).toEqual([{ x: 3, y: 3, kind: "reach" }]);
  expect(prompt.actions[0]).toMatchObject({ key: "enter", command: { column: 3 } });
});
