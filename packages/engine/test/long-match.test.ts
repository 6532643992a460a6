import pig from "@turnlog/fixtures/pig";
import { startMatch, z } from "turnlog";
import { expect, test } from "vitest";

const PADDING = "🦙".repeat(25_000);
const wordy = {
  ...pig,
  schemas: { ...pig.schemas, event: z.any() },
  start: () => ({ sum: 0 }),
  active: () => [0],
  refuse: () => undefined,
  resolve: ({ random, emit }) => emit({ type: "said", number: random.int(1, 99), text: PADDING }),
  reduce: (state, { number }) => {
    state.sum += number;
  },
  outcome: () => undefined,
};

test("the steps of a match of many megabytes are all there, to read, undo and fork", () => {
  const match = startMatch(wordy, { seed: "1" });
  const played = Array.from({ length: 1030 }, () => match.play(0, { type: "roll" }).step);
  const sumTo = (step) => played.slice(0, step).reduce((sum, { events }) => sum + events[0].number, 0);
  expect(match.step(1)).toBe(played[0]);
  expect(match.steps).toEqual(played);
  expect(Object.isFrozen(match.step(700).events[0])).toBe(true);

  const fork = match.fork({ at: 768 });
  for (let count = 0; count < 10; count++) match.undo();
  expect([match.state.sum, fork.state.sum, match.stateAt(600).sum]).toEqual([1020, 768, 600].map(sumTo));
  expect(fork.play(0, { type: "roll" }).step).toEqual(played[768]);
  expect(match.play(0, { type: "roll" }).step).toEqual(played[1020]);
});
