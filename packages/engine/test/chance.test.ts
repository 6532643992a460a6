import pig from "@turnlog/fixtures/pig";
import { GO, toy } from "@turnlog/fixtures/toy";
import fc from "fast-check";
import { ChanceError, chancesOfCommand, chancesOfStart, createRandom, startSimulation } from "turnlog";
import { kuhnPoker } from "turnlog/games";
import { expect, test } from "vitest";

const range = (length) => Array.from({ length }, (_, index) => index);

/** The probability of each value that `roll` can give, by its JSON. */
function distributionOf(roll, options) {
  const chances = chancesOfStart(toy({ start: (_, random) => ({ value: roll(random) }) }), options);
  return Object.fromEntries(chances.map(({ state, probability }) => [JSON.stringify(state.value), probability]));
}

const closeTo = (expected) =>
  Object.fromEntries(Object.entries(expected).map(([value, share]) => [value, expect.closeTo(share, 12)]));

test("Kuhn poker has six deals, each as likely as the next", () => {
  const deals = chancesOfStart(kuhnPoker);
  expect(deals.map(({ state }) => state.cards.join("")).sort()).toEqual(["JK", "JQ", "KJ", "KQ", "QJ", "QK"]);
  for (const { probability } of deals) expect(probability).toBeCloseTo(1 / 6, 12);
});

test("a command's outcomes have their events, and leave the state alone", () => {
  const { state } = startSimulation(pig);
  const before = structuredClone(state);
  const rolls = chancesOfCommand(pig, state, 0, { type: "roll" });
  expect(rolls.map(({ events }) => events[0].face)).toEqual([1, 2, 3, 4, 5, 6]);
  expect(rolls.map((roll) => roll.state.pot)).toEqual([0, 2, 3, 4, 5, 6]);
  expect(state).toEqual(before);
});

test("equal states that came by different events stay apart", () => {
  const game = toy({ resolve: ({ emit, random }) => emit({ type: "rolled", isSix: random.int(1, 6) === 6 }) });
  expect(chancesOfCommand(game, {}, 0, GO)).toMatchObject([
    { probability: expect.closeTo(5 / 6, 12) },
    { probability: 1 / 6 },
  ]);
});

test.each([
  ["two dice", (random) => random.int(1, 2) + random.int(1, 2), { 2: 0.25, 3: 0.5, 4: 0.25 }],
  ["a second roll after a 1", (random) => random.int(0, 1) && random.int(1, 2), { 0: 0.5, 1: 0.25, 2: 0.25 }],
  ["a pick among repeats", (random) => random.pick([7, 7, 8]), { 7: 2 / 3, 8: 1 / 3 }],
  ["weights, one of them 0", (random) => random.weighted([0, 1, 3], (item) => item), { 1: 0.25, 3: 0.75 }],
  [
    "a shuffle with repeats",
    (random) => random.shuffle([1, 1, 2]),
    { "[1,1,2]": 1 / 3, "[1,2,1]": 1 / 3, "[2,1,1]": 1 / 3 },
  ],
  ["a card from the end of 52", (random) => random.shuffle(range(52)).pop() < 13, { true: 0.25, false: 0.75 }],
  [
    "a pair from 52",
    (random) =>
      new Set(
        random
          .shuffle(range(52))
          .slice(0, 2)
          .map((card) => card % 13),
      ).size,
    { 1: 1 / 17, 2: 16 / 17 },
  ],
])("%s", (_, roll, expected) => {
  expect(distributionOf(roll)).toEqual(closeTo(expected));
});

test("whatever is done to a shuffled list, the outcomes are those of all its orders", () => {
  const USES = {
    read: (list, at) => list[at],
    write: (list, at) => list.fill(9, at, at + 1).length,
    assign: (list) => {
      list[0] = 8;
    },
    pop: (list) => list.pop(),
    shift: (list) => list.shift(),
    push: (list) => list.push(7),
    splice: (list, at) => list.splice(at, 1),
    reverse: (list) => list.reverse().length,
    sort: (list) => list.sort().length,
    find: (list, at) => list.indexOf(at),
    clone: (list) => structuredClone(list),
  };
  const byPicks = (random, items) => {
    const left = [...items];
    return items.map(() => left.splice(random.int(0, left.length - 1), 1)[0]);
  };
  const uses = fc.array(fc.tuple(fc.constantFrom(...Object.keys(USES)), fc.nat(3)), { maxLength: 5 });
  const property = fc.property(fc.array(fc.nat(3), { maxLength: 4 }), uses, (items, steps) => {
    const use = (list) => steps.map(([name, at]) => USES[name](list, at) ?? null);
    const expected = distributionOf((random) => use(byPicks(random, items)));
    expect(distributionOf((random) => use(random.shuffle(items)))).toEqual(closeTo(expected));
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test("real dice fall as the listing says", () => {
  const roll = (random) => random.shuffle([1, 1, 2, 3])[random.weighted([0, 3], (at) => at + 1)] + random.pick([0, 2]);
  const [random, rolls] = [createRandom("1"), 20_000];
  const values = range(rolls).map(() => roll(random));
  for (const [value, probability] of Object.entries(distributionOf(roll))) {
    expect(Math.abs(values.filter((rolled) => rolled === Number(value)).length / rolls - probability)).toBeLessThan(
      0.012,
    );
  }
});

let calls = 0;

test.each([
  ["a float", (random) => random.float() < 0.5, "random.float()"],
  ["a huge range", (random) => random.int(0, 2 ** 40), "more than 100,000 ways"],
  ["a whole deck", (random) => random.shuffle(range(52)), "more than 100,000 ways"],
  ["many dice", (random) => range(30).map(() => random.int(1, 6)), "more than 100,000 ways"],
  ["dice that the rules do not repeat", (random) => random.int(0, 1 + (calls++ % 2)), "differently each time"],
  [
    "rolling until it suits",
    (random) => {
      while (random.int(1, 6) === 1);
    },
    "again and again",
  ],
  [
    "a refusal that the rules swallow",
    (random) => {
      try {
        return random.float();
      } catch {
        return 0;
      }
    },
    "random.float()",
  ],
])("%s is refused", (_, roll, reason) => {
  expect(() => distributionOf(roll)).toThrow(ChanceError);
  expect(() => distributionOf(roll)).toThrow(reason);
});

test("maxRuns is the most that are run, and a bad call is the game's own error", () => {
  const twoDice = (random) => random.int(1, 6) + random.int(1, 6);
  expect(Object.keys(distributionOf(twoDice, { maxRuns: 36 }))).toHaveLength(11);
  expect(() => distributionOf(twoDice, { maxRuns: 35 })).toThrow("more than 35 ways");
  expect(() => distributionOf((random) => random.int(2, 1))).toThrow(RangeError);
  expect(() => distributionOf((random) => random.pick([]))).toThrow("at least one item");
});
