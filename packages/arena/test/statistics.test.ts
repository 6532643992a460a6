import { toy } from "@turnlog/fixtures/toy";
import fc from "fast-check";
import { createRandom } from "turnlog";
import { expect, test } from "vitest";
import { CommandUses } from "../src/stats/command-uses.ts";
import { Distribution } from "../src/stats/distribution.ts";
import { Summarizer } from "../src/stats/summary.ts";

function distributionOf(values) {
  const distribution = new Distribution();
  for (const [seed, value] of values.entries()) distribution.add(String(seed), value);
  return distribution.report;
}

const summaryOf = (steps, state = {}) =>
  new Summarizer(toy({}), []).summarize(2, {
    length: steps.length,
    step: (step) => ({ events: [], ...steps[step - 1] }),
    stateAt: () => state,
  });

function usesOf(matches) {
  const uses = new CommandUses();
  for (const [seed, commands] of matches.entries()) {
    const steps = commands.map((command, player) => ({ player, command }));
    uses.add(String(seed), summaryOf(steps).uses, (seat) => seat === 0);
  }
  return uses;
}

test("a histogram has each value in its bin, whatever their size", () => {
  const value = fc.oneof(
    fc.integer({ min: -50, max: 50 }),
    fc.double({ noNaN: true, min: -1e300, max: 1e300 }),
    fc.nat(30).map((tenths) => tenths / 10),
  );
  const property = fc.property(fc.array(value, { minLength: 1, maxLength: 6 }), (values) => {
    const { histogram } = distributionOf(values);
    expect(histogram.length).toBeLessThanOrEqual(13);
    expect(histogram.reduce((sum, { count }) => sum + count, 0)).toBe(values.length);
    for (const { from, to, count } of histogram)
      expect(values.filter((one) => from <= one && one < to)).toHaveLength(count);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test("large values keep their spread, and one match has no interval", () => {
  const { interval, median } = distributionOf([1, 2, 3, 4].map((value) => 1e12 + value));
  expect([median - 1e12, interval[1] - interval[0]]).toEqual([2.5, expect.closeTo(2 * 2.054, 2)]);
  expect(distributionOf([7])).toMatchObject({ mean: 7, interval: null });
});

test("a value that is first used late counts as unused in the matches before", () => {
  const [pass, offer] = [{ type: "pass" }, { type: "offer", cards: ["ace", "ace"], to: { seat: 1 } }];
  const { report } = usesOf([
    [pass, pass],
    [pass, pass],
    [pass, pass],
    [offer, pass],
  ]);
  expect(report.filter(({ field }) => field)).toMatchObject([
    { field: "cards", value: "ace", byWinners: { mean: 0.25 }, byOthers: { mean: 0 }, seats: 1, winRate: { mean: 1 } },
    { field: "to.seat", value: 1 },
  ]);
});

test("a command counts for the kind of the sender's own piece that it or its events name", () => {
  const state = { units: ["archer", "rider"].map((kind, owner) => ({ id: `u${owner}`, owner, kind, health: 3 })) };
  const events = [{ type: "hurt", unit: { id: "u1" }, by: { id: "u0" } }];
  const steps = [
    { player: 0, command: { type: "strike" }, events },
    { player: 1, command: { type: "rest", unit: "u1" } },
    { player: 1, command: { type: "taunt", unit: "u0" } },
  ];
  const ofPieces = summaryOf(steps, state).uses.map((uses) => Object.keys(uses).filter((use) => use.includes("piece")));
  expect(ofPieces).toEqual([['["strike","piece.kind","archer"]'], ['["rest","piece.kind","rider"]']]);
});

test("a field with too many values is named, and not listed", () => {
  const uses = usesOf(Array.from({ length: 300 }, (_, amount) => [{ type: "bid", amount }]));
  expect([uses.omitted, uses.report.length]).toEqual([["bid.amount"], 1]);
});

/** The commands' report of matches in which `play` gives each seat's commands, and the winner. */
function reportOf(seed, games, play) {
  const [uses, random] = [new CommandUses(), createRandom(seed)];
  for (let game = 0; game < games; game++) {
    const { commands, winner } = play(random);
    const steps = commands.flatMap((own, player) => own.map((command) => ({ player, command })));
    uses.add(String(game), summaryOf(steps).uses, (seat) => seat === winner);
  }
  return uses.report;
}

const times = (count, make) => Array.from({ length: count }, make);
const stroll = (random, from, to) => times(8, () => ({ type: "move", to: random.int(from, to) }));

test("a strong unit that every seat buys comes before the cells that only a winner reaches", () => {
  const [first] = reportOf("1", 200, (random) => {
    const armies = times(2, () => times(10, () => ({ type: "recruit", kind: random.pick(["a", "b", "knight"]) })));
    const [own, other] = armies.map((army) => army.filter(({ kind }) => kind === "knight").length + 4 * random.float());
    const winner = own > other ? 0 : 1;
    const commands = armies.map((army, seat) => [...army, ...stroll(random, 0, seat === winner ? 120 : 90)]);
    return { commands, winner };
  });
  expect(first).toMatchObject({ field: "kind", value: "knight", winRate: { mean: expect.closeTo(0.5, 1) } });
  expect(first.effect.interval[0]).toBeGreaterThan(0.2);
});

test("a field's only value has no effect beside that of its command", () => {
  const [first, ...others] = reportOf("1", 100, (random) => {
    const winner = random.int(0, 1);
    const commands = [0, 1].map((seat) => [seat === winner ? { type: "cheer", how: "loudly" } : { type: "sigh" }]);
    return { commands, winner };
  });
  expect([first.type, first.field]).toEqual(["cheer", undefined]);
  expect(others.find(({ field }) => field === "how").effect.interval).toBeNull();
});

test("cells that make no difference seldom seem to, even those of a favoured seat", () => {
  const play = (random) => ({
    commands: [stroll(random, 0, 19), stroll(random, 20, 39)],
    winner: random.float() < 0.7 ? 0 : 1,
  });
  const alarms = times(40, (_, seed) => reportOf(String(seed), 60, play)[0]).filter(
    ({ effect }) => effect.interval[0] > 0,
  );
  expect(alarms.length).toBeLessThanOrEqual(2);
});
