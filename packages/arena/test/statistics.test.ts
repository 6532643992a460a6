import { toy } from "@turnlog/fixtures/toy";
import fc from "fast-check";
import { expect, test } from "vitest";
import { CommandUses } from "../src/stats/command-uses.ts";
import { Distribution } from "../src/stats/distribution.ts";
import { Summarizer } from "../src/stats/summary.ts";

function distributionOf(values) {
  const distribution = new Distribution();
  for (const [seed, value] of values.entries()) distribution.add(String(seed), value);
  return distribution.report;
}

function usesOf(matches) {
  const [summarizer, uses] = [new Summarizer(toy({}), []), new CommandUses()];
  for (const [seed, commands] of matches.entries()) {
    const steps = commands.map((command, player) => ({ step: player + 1, player, command }));
    uses.add(String(seed), summarizer.summarize(2, steps, {}).uses, (seat) => seat === 0);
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

test("a field with too many values is named, and not listed", () => {
  const uses = usesOf(Array.from({ length: 300 }, (_, amount) => [{ type: "bid", amount }]));
  expect([uses.omitted, uses.report.length]).toEqual([["bid.amount"], 1]);
});
