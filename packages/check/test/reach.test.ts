import { reach } from "turnlog/check";
import { alpacaEmblem, connectFour, harbour, ticTacToe } from "turnlog/games";
import { findSteps, openTimeline, verify } from "turnlog/record";
import { expect, test } from "vitest";
import { resolving } from "./plant.ts";

test("a first death in Alpaca Emblem takes at most 25 steps from the default setup, and find agrees", async () => {
  const death = 'events.exists(e, e.type == "unitDied")';
  const { steps, record, match } = await reach(alpacaEmblem, death, { seed: "1", shrinkTimeMs: 600_000 });
  expect(match.setup).toEqual(alpacaEmblem.schemas.setup.parse({}));
  expect(steps).toBeLessThanOrEqual(25);
  const timeline = openTimeline(alpacaEmblem, { file: "reached", content: record });
  expect([findSteps(timeline, death), verify(timeline).ok]).toEqual([[steps], true]);
});

test("a function stages a match that can be played on, behind a shuffle too", async () => {
  const isAsked = ({ flow }) => flow.pending.at(-1)?.name === "jettison";
  const { match, steps } = await reach(harbour, isAsked, { seed: "1", shrinkTimeMs: 600_000 });
  expect(steps).toBeLessThanOrEqual(8);
  const [seat] = match.active;
  expect(match.play(seat, match.legal(seat)[0]).step.command.type).toBe("jettison");
});

test.for([
  ["state.discs == 0", 0],
  ["step == 3 && player == 0", 3],
  ["before.board[34] != -1 && command.column == 6", 3],
])("%s takes %i steps", async ([expression, steps]) => {
  expect(await reach(connectFour, expression, { seed: "1" })).toMatchObject({ found: true, steps });
});

test("what cannot happen is not found, and a rule that throws is a warning", async () => {
  const throwing = resolving(ticTacToe, ({ state }) => state.cells[0] === 1 && state.no.such);
  expect(await reach(throwing, "step > 9", { seed: "1", runs: 20 })).toMatchObject({
    found: false,
    searched: { runs: 20 },
    warnings: [expect.stringContaining("resolve threw")],
  });
});

test("a mistake in the condition is an error, not a match that was not found", async () => {
  const searching = (condition) => reach(connectFour, condition, { seed: "1", runs: 3 });
  await expect(searching("state.discs = 3")).rejects.toThrow("Bad expression");
  await expect(searching("state.disks > 3")).rejects.toThrow("discs");
  await expect(searching("state.discs")).rejects.toThrow("not true or false");
  await expect(searching((state) => state.no.such)).rejects.toThrow("The condition threw");
});
