import { toy } from "@turnlog/fixtures/toy";
import { createRandom } from "turnlog";
import { runArena } from "turnlog/bots";
import { kuhnPoker } from "turnlog/games";
import { describe, expect, test } from "vitest";
import { Standings } from "../src/arena/standings.ts";
import { Tournament } from "../src/arena/tournament.ts";
import { t95 } from "../src/statistics/clustered-mean.ts";
import { always, highestNumber } from "./support/games.ts";
import { alwaysBets, kuhnEquilibrium } from "./support/poker-bots.ts";

const [low, high] = [always(0), always(2)];

/** The report of an arena whose results are made up: `resultOf` gets the lineup, and the seats' luck in this round. */
function simulatedArena({ bots, players, rounds, resultOf, metric }, random) {
  const game = toy({ players: () => players });
  const tournament = new Tournament(game, { bots: Array.from({ length: bots }, String), seed: "" });
  const standings = new Standings(tournament, { metric });
  for (let round = 0; round < rounds; round++) {
    const luck = Array.from({ length: players }, () => random.float());
    for (const lineup of tournament.round) {
      standings.add({
        index: standings.games,
        end: "finished",
        steps: 1,
        hash: "",
        left: [],
        ...resultOf(lineup, luck, random),
      });
    }
  }
  return standings.report;
}

/** The highest score wins, unless the lead is within `drawn`. Luck of the seed counts for more than that of the match. */
const race = (drawn) => (lineup, luck, random) => {
  const scores = lineup.map((bot, seat) => 0.1 * bot + 1.5 * luck[seat] + random.float());
  const [best, second = 1.5] = scores.toSorted((a, b) => b - a);
  return { winners: best - second > drawn ? [scores.indexOf(best)] : [], scores };
};

/** A share is measured against the arena's widest lead, so it has a fixed truth only if every arena meets the limit. */
function forStakes(lineup, luck, random) {
  const { winners, scores } = race(0)(lineup, luck, random);
  const chips = Math.max(-1, Math.min(1, scores[0] - scores[1]));
  return { winners, scores: [chips, -chips] };
}

describe.each([
  ["two seats, mostly draws", { bots: 2, players: 2, rounds: 50, resultOf: race(0.8), metric: "wins" }],
  ["four seats", { bots: 3, players: 4, rounds: 15, resultOf: race(0), metric: "wins" }],
  ["one seat", { bots: 3, players: 1, rounds: 40, resultOf: race(0), metric: "wins" }],
  ["scores", { bots: 3, players: 2, rounds: 20, resultOf: forStakes, metric: "score" }],
])("with %s", (name, arena) => {
  test("93% to 97% of the intervals hold the truth", () => {
    const random = createRandom(name);
    const truth = simulatedArena({ ...arena, rounds: 400 * arena.rounds }, random);
    const reports = Array.from({ length: 800 }, () => simulatedArena(arena, random));
    const coverage = (valueIn, intervalIn) =>
      reports.map(intervalIn).filter(([from, to]) => from <= valueIn(truth) && valueIn(truth) <= to).length / 800;
    const coverages = [
      coverage(
        ({ bots }) => bots[0].elo,
        ({ bots }) => bots[0].eloInterval,
      ),
      coverage(
        ({ bots }) => bots[0].meanScore,
        ({ bots }) => bots[0].meanScoreInterval,
      ),
      coverage(
        ({ headToHead }) => headToHead[0][1].share,
        ({ headToHead }) => headToHead[0][1].interval,
      ),
    ];
    for (const share of coverages) expect(Math.abs(share - 0.95)).toBeLessThanOrEqual(0.02);
  });
});

test("12 wins, 988 draws and no loss are 2.1 Elo, give or take 1.2", () => {
  let match = 0;
  const resultOf = (lineup) => ({ winners: match++ % 84 === 0 ? [lineup.indexOf(0)] : [] });
  const arena = { bots: 2, players: 2, rounds: 500, resultOf, metric: "wins" };
  expect(simulatedArena(arena, createRandom("")).bots[0]).toMatchObject({
    wins: 12,
    elo: 2.1,
    eloInterval: [0.9, 3.3],
  });
});

test("a perfect record still leaves doubt", async () => {
  const { bots, headToHead } = await runArena(highestNumber, { bots: { high, low }, games: 40 });
  expect(bots[0].eloInterval[1] - bots[0].elo).toBeGreaterThan(100);
  expect(headToHead).toEqual([
    [null, { share: 1, interval: [expect.closeTo(0.839, 3), 1] }],
    [{ share: 0, interval: [0, expect.closeTo(0.161, 3)] }, null],
  ]);
});

test("Student's t is that of the tables", () => {
  expect([2, 6, 11, 31, 1e6].map(t95)).toEqual([12.706, 2.571, 2.228, 2.042, 1.96].map((t) => expect.closeTo(t, 2)));
});

describe("in poker", () => {
  const duel = (options) =>
    runArena(kuhnPoker, { bots: { alwaysBets, kuhnEquilibrium }, games: 4000, seed: "1", ...options });

  test("a bot that wins pots and loses chips is not better", async () => {
    expect(await duel({ sprt: {} })).toMatchObject({ metric: "score", sprt: { verdict: "not better" }, warnings: [] });
    expect(await duel({ sprt: {}, metric: "wins" })).toMatchObject({ metric: "wins", sprt: { verdict: "better" } });
  });

  test("the share of the points follows the chips, and the digest is that of any metric", async () => {
    const [byScore, byWins] = [await duel({ games: 1000 }), await duel({ games: 1000, metric: "wins" })];
    expect(byScore.headToHead[0][1].share).toBeCloseTo(0.5 + byScore.bots[0].meanScore / 4, 12);
    expect(byScore.digest).toBe(byWins.digest);
  });

  test("a game that has stakes and names no metric is told so", async () => {
    const report = await runArena({ ...kuhnPoker, metric: undefined }, { bots: { alwaysBets, low }, games: 4 });
    expect(report).toMatchObject({ metric: "wins", warnings: [expect.stringContaining('metric: "score"')] });
  });
});

test("a game without scores that is to be rated by them is rated by wins, with a warning", async () => {
  const game = { ...highestNumber, outcome: (state) => highestNumber.outcome(state) && { winners: [0] } };
  const arena = (metric) => runArena(game, { bots: { high, low }, games: 20, seed: "", metric });
  const warnings = [expect.stringContaining("20 of 20 finished matches had no scores")];
  expect(await arena("score")).toEqual({ ...(await arena("wins")), warnings });
});

test("evaluate has no say in the ratings", async () => {
  const arena = (game) => runArena(game, { bots: { high, low }, games: 4, seed: "" });
  expect(await arena({ ...highestNumber, evaluate: () => 0.5 })).toEqual(await arena(highestNumber));
});

test("a forfeit loses the whole point under any metric, and timeouts get a warning", async () => {
  const late = () => () => new Promise(() => {});
  const report = await runArena(kuhnPoker, { bots: { alwaysBets, late }, games: 2, deadlineMs: 1 });
  expect(report.bots[1]).toMatchObject({ faults: 2, timeouts: 2 });
  expect(report.headToHead[1][0].share).toBe(0);
  expect(report.warnings).toEqual([expect.stringContaining("Timeouts decided 2 of 2 matches (late: 2)")]);
});
