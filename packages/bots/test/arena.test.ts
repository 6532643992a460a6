import { createRandom } from "turnlog";
import { randomBot, runArena } from "turnlog/bots";
import { ticTacToe } from "turnlog/games";
import { describe, expect, test } from "vitest";
import { expectedScore, rate } from "../src/arena/elo.ts";
import { roundOf } from "../src/arena/schedule.ts";
import { Sprt } from "../src/arena/sprt.ts";
import { always, guessTheDie, highestNumber } from "./support/games.ts";

const [low, middle, high] = [always(0), always(1), always(2)];

test.each([
  [1, 2, 1],
  [2, 2, 2],
  [4, 2, 12],
  [3, 1, 3],
  [2, 3, 6],
  [2, 4, 2],
  [3, 4, 12],
  [5, 3, 30],
])("%i bots at %i seats: a round of %i, with every bot in every seat equally often", (bots, players, length) => {
  const round = roundOf(bots, players);
  expect(round).toHaveLength(length);
  for (let seat = 0; seat < players; seat++) {
    for (let bot = 0; bot < bots; bot++)
      expect(round.filter((lineup) => lineup[seat] === bot)).toHaveLength(length / bots);
  }
});

test("each seed is played with the seats rotated, and games is the total", async () => {
  const played = [];
  const onMatch = (match) => played.push(`${match.seed} ${match.names}`);
  await runArena(highestNumber, { bots: { low, high }, games: 3, seed: "s", onMatch });
  expect(played).toEqual(["s-1 low,high", "s-1 high,low", "s-2 low,high"]);
});

test("wins, draws, honest losses and faults are counted apart", async () => {
  const broken = () => () => ({ type: "nonsense" });
  const report = await runArena(highestNumber, { bots: { high, twin: high, low, broken }, games: 12 });
  expect(report).toMatchObject({ games: 12, draws: 2, unfinished: 0, winsBySeat: [5, 5] });
  expect(report.bots).toMatchObject([
    { name: "high", played: 6, wins: 4, draws: 2, losses: 0, faults: 0, meanScore: 2 },
    { name: "twin", elo: report.bots[0].elo },
    { name: "low", wins: 2, draws: 0, losses: 4, faults: 0, meanScore: 0 },
    { name: "broken", wins: 0, losses: 0, faults: 6, meanScore: null, firstFault: { match: 5 } },
  ]);
});

test("at three seats, those who did not win are ranked by score", async () => {
  const { bots } = await runArena(highestNumber, { bots: { low, middle, high }, games: 30, setup: { players: 3 } });
  expect(bots.map(({ wins }) => wins)).toEqual([0, 0, 30]);
  expect(bots.map(({ elo }) => Math.sign(elo))).toEqual([-1, 0, 1]);
});

test("in a solo game all bots get the same seeds, and a lost game is no draw", async () => {
  const report = await runArena(guessTheDie, { bots: { one: low, again: low }, games: 120, seed: "1" });
  expect(report.bots[1]).toEqual({ ...report.bots[0], name: "again" });
  expect(report.bots[0]).toMatchObject({ draws: 0, losses: 60 - report.bots[0].wins, elo: 0 });
  const better = await runArena(highestNumber, { bots: { low, high }, games: 20, setup: { players: 1 } });
  expect(better.bots[1].eloInterval[0]).toBeGreaterThan(0);
});

test("a match past maxSteps is unfinished, and favours nobody", async () => {
  const report = await runArena(highestNumber, { bots: { low, high }, games: 4, maxSteps: 1 });
  expect(report).toMatchObject({ unfinished: 4, draws: 0, winsBySeat: [0, 0] });
  expect(report.bots[1]).toMatchObject({ unfinished: 4, wins: 0, elo: 0, meanScore: null });
});

test("the digest follows the seed", async () => {
  const digest = async (seed) => (await runArena(ticTacToe, { bots: { randomBot }, games: 10, seed })).digest;
  expect(await digest("1")).toBe(await digest("1"));
  expect(await digest("1")).not.toBe(await digest("2"));
});

describe("ratings", () => {
  test("75% of the points is a lead of 191", () => {
    const [first, second] = rate(2, [{ round: 0, a: 0, b: 1, stake: 100_000, share: 0.75 }]);
    expect(first.elo - second.elo).toBeCloseTo(400 * Math.log10(3), 1);
  });

  test("stay finite when every bot beats the next every time", () => {
    const pairs = [0, 1, 2, 3].flatMap((a) => [0, 1, 2, 3].filter((b) => a < b).map((b) => ({ a, b })));
    const ratings = rate(
      4,
      pairs.map((pair, round) => ({ ...pair, round, stake: 1e6, share: 1 })),
    );
    expect(ratings.flatMap(Object.values).every(Number.isFinite)).toBe(true);
    expect(ratings.map(({ elo }) => Math.sign(elo))).toEqual([1, 1, -1, -1]);
  });

  test("95% of intervals hold the true rating", () => {
    const [random, truth, trials] = [createRandom("intervals"), [-100, 20, 80], 600];
    let held = 0;
    for (let trial = 0; trial < trials; trial++) {
      const meetings = Array.from({ length: 300 }, (_, game) => {
        const [a, b] = [game % 3, (game + 1) % 3];
        const share = Number(random.float() < expectedScore(truth[a] - truth[b]));
        return { round: Math.floor(game / 3), a, b, stake: 1, share };
      });
      held += rate(3, meetings).filter(({ low, high }, bot) => low <= truth[bot] && truth[bot] <= high).length;
    }
    expect(Math.abs(held / (3 * trials) - 0.95)).toBeLessThan(0.02);
  });
});

describe("the sequential test", () => {
  test.each([
    ["better", { high, low }],
    ["not better", { low, high }],
    ["not better", { high, twin: high }],
  ])("stops early at %s", async (verdict, bots) => {
    const report = await runArena(highestNumber, { bots, games: 1000, sprt: {} });
    expect(report.sprt.verdict).toBe(verdict);
    expect(report.games).toBeLessThan(200);
  });

  test.each([
    [0, "better"],
    [20, "not better"],
  ])("at a true lead of %i, wrongly says %s about one time in twenty", (lead, wrong) => {
    const [random, trials] = [createRandom("sprt"), 500];
    const point = () => Number(random.float() < expectedScore(lead));
    let errors = 0;
    for (let trial = 0; trial < trials; trial++) {
      const sprt = new Sprt({});
      while (sprt.report.verdict === "undecided") sprt.add((point() + point()) / 2);
      if (sprt.report.verdict === wrong) errors++;
    }
    expect(errors / trials).toBeGreaterThan(0.02);
    expect(errors / trials).toBeLessThan(0.08);
  });

  test("needs two bots", async () => {
    await expect(runArena(highestNumber, { bots: { low }, games: 1, sprt: {} })).rejects.toThrow(/two bots, not 1/);
  });
});

test("a forfeit ranks below an honest loss, though neither wins", async () => {
  const solo = { ...highestNumber, outcome: ({ numbers }) => (numbers[0] === null ? undefined : { winners: [] }) };
  const broken = () => () => ({ type: "nonsense" });
  const { bots } = await runArena(solo, { bots: { low, broken }, games: 20, setup: { players: 1 } });
  expect(bots).toMatchObject([{ losses: 10 }, { faults: 10 }]);
  expect(bots[0].elo).toBeGreaterThan(bots[1].eloInterval[1]);
});
