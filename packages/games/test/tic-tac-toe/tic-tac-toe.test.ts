import { startSimulation } from "turnlog";
import { given } from "turnlog/check";
import { ticTacToe } from "turnlog/games";
import { expect, test } from "vitest";

const after = (...cells) => cells.reduce((game, cell) => game.when({ type: "mark", cell }), given(ticTacToe));

test("three in a row wins", () => {
  after(0, 3, 1, 4)
    .thenOutcome(undefined)
    .when({ type: "mark", cell: 2 })
    .thenOutcome({ winners: [0] });
});

test("a taken cell is refused, and so is one off the board", () => {
  after(4, 4).thenRefused("cell-taken", "Cell 4 already holds an X");
  after(9).thenRefused("invalid-command");
});

test("there are 255,168 games, of which X wins 131,184 and O 77,904, through 5,478 positions", () => {
  const positions = new Map();
  function results(simulation) {
    const key = JSON.stringify(simulation.state);
    if (positions.has(key)) return positions.get(key);
    expect(Object.values(ticTacToe.invariants).every((holds) => holds(simulation.state))).toBe(true);
    const tally = { x: 0, o: 0, draws: 0 };
    if (simulation.outcome) tally[["x", "o"][simulation.outcome.winners[0]] ?? "draws"] = 1;
    for (const command of simulation.legal(simulation.active[0])) {
      const next = simulation.clone();
      next.apply(simulation.active[0], command);
      for (const [result, count] of Object.entries(results(next))) tally[result] += count;
    }
    positions.set(key, tally);
    return tally;
  }
  expect(results(startSimulation(ticTacToe))).toEqual({ x: 131_184, o: 77_904, draws: 255_168 - 131_184 - 77_904 });
  expect(positions.size).toBe(5_478);
});

test("the scene shows the marks and picks out the last, and Enter marks the cell under the cursor", () => {
  const { match } = after(4, 2);
  const { status, grid } = ticTacToe.scene(match.state, "all", match.steps[1].events);
  expect(status).toBe("X to move");
  expect(grid.cells.map((cell) => cell.text).join("")).toBe("01O3X5678");
  expect(grid.marks).toEqual([{ x: 2, y: 0, kind: "actor" }]);
  const { actions } = ticTacToe.controls.prompt({ view: match.state, cursor: { x: 1, y: 2 } });
  expect(actions.find(({ key }) => key === "enter").command).toEqual({ type: "mark", cell: 7 });
});
