import { toy } from "@turnlog/fixtures/toy";
import { startMatch, z } from "turnlog";
import { greedyBot, mctsBot, playMatch, policyBot, randomBot, runArena, solve, train, withOptions } from "turnlog/bots";
import { describe, expect, test } from "vitest";
import { always, highestNumber } from "./support/games.ts";

const [low, high] = [always(0), always(2)];
const broken = () => () => {
  throw new Error("broken");
};

/** The seats pull in turn, four times in all. */
function ropes(teams, outcomeOf, members = {}) {
  const players = teams.flat().length;
  return toy({
    schemas: {
      setup: z.object({}),
      command: z.object({ type: z.enum(["pull", "resign"]), force: z.int().optional() }),
      event: z.object({ type: z.literal("pulled"), force: z.int() }),
    },
    players: () => players,
    teams: () => teams,
    start: () => ({ pulls: [] }),
    active: ({ pulls }) => [pulls.length % players],
    legal: () => [0, 1, 2].map((force) => ({ type: "pull", force })),
    refuse: () => undefined,
    resolve: ({ emit }, { force = 0 }) => emit({ type: "pulled", force }),
    reduce: (state, { force }) => void state.pulls.push(force),
    outcome: ({ pulls }) => (pulls.length < 4 ? undefined : outcomeOf(pulls)),
    ...members,
  });
}

const PAIRS = [
  [0, 2],
  [1, 3],
];
const together = ropes([[0, 1]], (pulls) => ({ winners: pulls.reduce((a, b) => a + b) >= 7 ? [0, 1] : [] }));
const inPairs = ropes(PAIRS, ([a, b, c, d]) => ({ winners: a + c > b + d ? PAIRS[0] : PAIRS[1] }));

describe("a cooperative game", () => {
  test("is won by search", async () => {
    for (const seed of ["1", "2", "3", "4", "5"]) {
      const { outcome } = await playMatch(startMatch(together, { seed }), [mctsBot, mctsBot]);
      expect(outcome.winners).toEqual([0, 1]);
    }
  });

  test("is won by search with the help of evaluate, where random play always loses", async () => {
    const climb = toy({
      schemas: { setup: z.object({}), command: z.object({ type: z.literal("step"), by: z.int() }), event: z.any() },
      players: () => 2,
      teams: () => [[0, 1]],
      start: () => ({ height: 0, steps: 0 }),
      active: ({ steps }) => [steps % 2],
      legal: () => [-1, 0, 1].map((by) => ({ type: "step", by })),
      refuse: () => undefined,
      resolve: ({ emit }, { by }) => emit({ type: "stepped", by }),
      reduce(state, { by }) {
        state.height += by;
        state.steps++;
      },
      outcome: ({ height, steps }) =>
        height === 20 ? { winners: [0, 1] } : steps === 40 ? { winners: [] } : undefined,
      evaluate: ({ height }) => (height + 40) / 60,
    });
    const bot = withOptions(mctsBot, { iterations: 100 });
    const { outcome } = await playMatch(startMatch(climb, { seed: "1" }), [bot, bot]);
    expect(outcome.winners).toEqual([0, 1]);
  });

  test("is won or lost in an arena, where each bot plays every seat", async () => {
    const report = await runArena(together, { bots: { high, low }, games: 20 });
    expect(report).toMatchObject({ draws: 0, winsBySeat: [10, 10] });
    expect(report.bots).toMatchObject([
      { played: 10, wins: 10 },
      { played: 10, losses: 10 },
    ]);
    expect(report.bots[0].eloInterval[0]).toBeGreaterThan(0);
  });

  test("is learnt by self-play", async () => {
    const { policy } = await train(together, { games: 3000, seed: "1" });
    const { bots } = await runArena(together, { bots: { learnt: policyBot(together, policy) }, games: 20, seed: "1" });
    expect(bots[0].wins).toBeGreaterThan(15);
  });

  test("is refused by the solver", async () => {
    await expect(solve(together)).rejects.toThrow("it is cooperative");
  });
});

test("in an arena one bot plays a whole side, wherever its seats are", async () => {
  const game = ropes([[0, 1, 3], [2]], ([a, , c]) => ({ winners: a > c ? [0] : [2] }));
  const lineups = [];
  const report = await runArena(game, { bots: { high, low }, games: 2, onMatch: ({ names }) => lineups.push(names) });
  expect(lineups.map(String)).toEqual(["high,high,low,high", "low,low,high,low"]);
  expect(report).toMatchObject({ winsBySeat: [1, 1, 1, 1], bots: [{ played: 2, wins: 2 }, { losses: 2 }] });
});

test("a bot is told the sides", async () => {
  const told = [];
  const curious = (start) => told.push(start.teams) && low();
  await playMatch(startMatch(inPairs), [curious, low, low, low]);
  expect(told).toEqual([PAIRS]);
});

test.each([
  [undefined, 0],
  ["score", 2],
])("with the metric %s, search takes what the game is played for", async (metric, force) => {
  const outcomeOf = ([, , , last]) => ({ winners: [last === 0 ? 1 : 0], scores: [0, last] });
  const match = startMatch(ropes([[0], [1]], outcomeOf, { metric }));
  await playMatch(match, [low, greedyBot]);
  expect(match.state.pulls[3]).toBe(force);
});

test("search takes a win that evaluate does not know of", async () => {
  const evaluate = ({ pulls }) => 1 - (pulls.at(-1) ?? 0) / 2;
  const match = startMatch(ropes([[0], [1]], ([, , , last]) => ({ winners: [last === 2 ? 1 : 0] }), { evaluate }));
  expect((await playMatch(match, [low, greedyBot])).outcome.winners).toEqual([1]);
});

describe("a seat that leaves an arena's match", () => {
  test("loses it for its side", async () => {
    const report = await runArena(inPairs, { bots: { low, broken }, games: 2 });
    expect(report.bots).toMatchObject([{ wins: 2 }, { played: 2, wins: 0, faults: 2 }]);
  });

  test("never wins among four, and is rated last, whatever its stand-in does", async () => {
    const game = { ...highestNumber, bots: { high } };
    const options = { bots: { broken, randomBot, low }, games: 48, seed: "1", setup: { players: 4 } };
    const { bots } = await runArena(game, options);
    expect(bots[0]).toMatchObject({ wins: 0, faults: bots[0].played, meanScore: null });
    expect(bots[0].eloInterval[1]).toBeLessThan(Math.min(bots[1].elo, bots[2].elo));
  });

  test("by resigning has lost, and has not failed", async () => {
    const resign = { type: "resign" };
    const game = ropes([[0], [1]], () => ({ winners: [0, 1] }), { anytime: ["resign"], resign });
    const quitter = () => (turn) => (turn.view.pulls.length < 2 ? turn.legal[0] : resign);
    const { bots } = await runArena(game, { bots: { low, quitter }, games: 2 });
    expect(bots).toMatchObject([{ wins: 2 }, { losses: 2, faults: 0, firstFault: undefined }]);
  });
});

test("a bot that stalls whenever it is behind gets no verdict, and no interval that favours it", async () => {
  const coinToss = toy({
    schemas: {
      setup: z.object({}),
      command: z.object({ type: z.enum(["agree", "wait"]) }),
      event: z.object({ type: z.literal("said"), agreed: z.boolean() }),
    },
    players: () => 2,
    start: (_, random) => ({ leader: random.int(0, 1), turn: 0, agreed: 0 }),
    active: ({ turn }) => [turn],
    legal: () => [{ type: "agree" }, { type: "wait" }],
    resolve: ({ emit }, { type }) => emit({ type: "said", agreed: type === "agree" }),
    reduce(state, { agreed }) {
      state.agreed = agreed ? state.agreed + 1 : 0;
      state.turn = 1 - state.turn;
    },
    outcome: ({ agreed, leader }) => (agreed < 2 ? undefined : { winners: [leader] }),
  });
  const staller = (start) => (turn) => turn.legal[turn.view.leader === start.player ? 0 : 1];
  const report = await runArena(coinToss, { bots: { staller, low }, games: 2000, maxSteps: 6, seed: "1", sprt: {} });
  expect(report).toMatchObject({ sprt: { verdict: "undecided" }, warnings: [expect.stringContaining("not finish")] });
  expect(report.games).toBeLessThan(400);
  expect(report.bots[0].eloInterval[0]).toBeLessThan(0);
  expect(report.bots[0].meanScoreInterval[0]).toBeLessThan(0.5);
  expect(report.headToHead[0][1].interval[0]).toBeLessThan(0.5);
});
