import { race } from "@turnlog/fixtures/sound-games";
import { InputError } from "turnlog";
import { checkGame } from "turnlog/check";
import { expect, test } from "vitest";

const add = (amount) => ({ type: "add", amount });
const check = (members) => checkGame(race(members), { seed: "1", runs: 8 });

/** An amount is one action for each unit of it, and then a last one. */
const inUnits = {
  names: ["one more", "done"],
  next: (_state, _player, taken) => (taken.at(-1) === 1 ? add(taken.length - 1) : [[0], [0, 1], [1]][taken.length]),
  actionsOf: (_state, _player, { amount }) => [...Array(amount).fill(0), 1],
};
const composed = (members) => ({ actionSpace: () => ({ ...inUnits, ...members }) });

// biome-ignore format: a table
test.for([
  ["action-space", 0, 'legal lists {"type":"add","amount":2}, which actionSpace lacks', { actionSpace: () => [add(1)] }],
  ["action-space", 0, "twice", { actionSpace: () => [add(1), add(2), add(1)] }],
  ["action-space", 0, "must return a list of at least one command", { actionSpace: () => 2 }],
  ["action-space", 0, "but its actions make", composed({ actionsOf: () => [0, 1] })],
  ["action-space", 0, "is not allowed", composed({ actionsOf: () => [1] })],
  ["action-space", 0, "and then none", composed({ next: (_state, _player, taken) => (taken.length > 0 ? [] : [0]) })],
  ["action-space", 0, "which is refused", composed({ next: (_state, _player, taken) => (taken.at(-1) === 1 ? add(taken.length - 1) : [0, 1]) })],
  ["observation", 0, "observe gives NaN at [1]", { observe: ({ total }) => [1, total / total] }],
  ["observation", 0, "observe gives null at [1][0]", { observe: ({ quitter }) => [[1], [quitter]] }],
  ["observation", 1, "the shape [1] needs a list of 1", { observe: ({ log }) => [0, ...log.map(() => 1)] }],
  ["observation", 0, "must return a list of numbers, but gives an object", { observe: (view) => view }],
  ["reward", 1, "reward gives undefined for seat 1", { reward: ({ player }, seat) => (seat === player ? 1 : undefined) }],
  ["state-from-events", 0, "observe or reward changed state.total", { observe: (view) => [view.total++] }],
])("%s is broken after %i steps: %s", async ([law, steps, message, members]) => {
  await expect(check(members)).rejects.toMatchObject({ failure: { law, steps, message: expect.stringContaining(message) } });
});

test.for([
  ["composed actions", composed()],
  ["typed arrays and booleans", { observe: ({ total }) => [Float32Array.of(total), [total > 4]] }],
  ["a reward that compares the states", { reward: ({ before, after }) => 1 / (after.total - before.total) }],
  [
    "a setup that is turned down for learners",
    {
      actionSpace() {
        throw new InputError("Too large.");
      },
    },
  ],
])("no law is broken by %s", async ([, members]) => {
  expect((await check(members)).coverage.finished).toBeGreaterThan(0);
});
