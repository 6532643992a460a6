import pig from "@turnlog/fixtures/pig";
import { toy } from "@turnlog/fixtures/toy";
import { createRandom, RuleError, startMatch } from "turnlog";
import {
  exploitabilityOf,
  greedyBot,
  InformationState,
  playMatch,
  policyBot,
  randomBot,
  runArena,
  solve,
} from "turnlog/bots";
import { connectFour, goofspiel, kuhnPoker, leducPoker, titanDefense } from "turnlog/games";
import { describe, expect, test } from "vitest";
import { alwaysBets, kuhnEquilibrium } from "./support/poker-bots.ts";

/** Both seats choose a number at once, in secret. `payoffs[a][b]` are their scores. */
function matrixGame(payoffs, members) {
  return toy({
    players: () => 2,
    metric: "score",
    start: () => ({ chosen: [null, null] }),
    active: ({ chosen }) => [0, 1].filter((seat) => chosen[seat] === null),
    legal: () => payoffs.map((_, number) => ({ type: "choose", number })),
    resolve: ({ emit, player }, { number }) => emit({ type: "chose", player, number }),
    reduce(state, { player, number }) {
      state.chosen[player] = number;
    },
    outcome({ chosen: [a, b] }) {
      if (a === null || b === null) return undefined;
      const scores = payoffs[a][b];
      return { winners: [0, 1].filter((seat) => scores[seat] > scores[1 - seat]), scores };
    },
    view: ({ chosen }) => ({ done: chosen.map((number) => number !== null) }),
    viewEvent: ({ number: _, ...open }) => open,
    ...members,
  });
}

const zeroSum = (rows) => rows.map((row) => row.map((payoff) => [payoff, -payoff]));
const PENNIES = zeroSum([
  [2, -1],
  [-1, 1],
]);

// The figures for poker were measured with OpenSpiel 2.0.1.
describe("Kuhn poker", () => {
  test("has 12 information states and the value -1/18", async () => {
    const solution = await solve(kuhnPoker);
    expect(solution).toMatchObject({ metric: "score", informationStates: 12, iterations: 68, warnings: [] });
    expect(solution.values).toEqual([expect.closeTo(-0.055609, 6), expect.closeTo(0.055609, 6)]);
    expect((await solve(kuhnPoker, { target: 1e-5 })).values[0]).toBeCloseTo(-1 / 18, 5);
  });

  test("its policy is as exploitable as the solver says, and beats a bot that always bets", async () => {
    const { policy, exploitability } = await solve(kuhnPoker);
    const solved = policyBot(kuhnPoker, JSON.parse(JSON.stringify(policy)));
    expect(await exploitabilityOf(kuhnPoker, solved)).toMatchObject({
      exploitability: expect.closeTo(exploitability, 7),
      exact: true,
    });
    const { bots } = await runArena(kuhnPoker, { bots: { solved, alwaysBets }, games: 2000, seed: "1" });
    expect(bots[0].faults).toBe(0);
    expect(bots[0].meanScore).toBeGreaterThan(0.05);
  });

  test("its policy takes over in the middle of a match", async () => {
    const solved = policyBot(kuhnPoker, (await solve(kuhnPoker)).policy);
    const match = startMatch(kuhnPoker, { seed: "stored" });
    match.play(0, { type: "pass" });
    match.play(1, { type: "bet" });
    await playMatch(match, [solved, solved]);
    expect([match.state.cards[0], match.step(3).command.type]).toEqual(["J", "pass"]);
  });

  test.each([
    ["random", randomBot, 0.458333],
    ["a bot that always bets", alwaysBets, 1 / 3],
  ])("%s is measured exactly", async (_, bot, expected) => {
    const found = await exploitabilityOf(kuhnPoker, bot);
    expect(found).toMatchObject({ exploitability: expect.closeTo(expected, 6), exact: true });
  });

  test("so is a search whose dice are few", async () => {
    const floating = (start) => (turn) =>
      greedyBot(start)({ ...turn, random: createRandom(String(turn.random.float())) });
    const exact = await exploitabilityOf(kuhnPoker, greedyBot);
    const sampled = await exploitabilityOf(kuhnPoker, floating, { samples: 500 });
    expect([exact.exact, sampled.exact]).toEqual([true, false]);
    expect(sampled.exploitability).toBeCloseTo(exact.exploitability, 1);
  });

  test("a bot that draws floats is sampled", async () => {
    const found = await exploitabilityOf(kuhnPoker, kuhnEquilibrium, { samples: 1000 });
    expect(found).toMatchObject({ exact: false, samples: 1000 });
    expect(found.exploitability).toBeLessThan(0.01);
  });

  test("a bot with dice of its own is not taken for one without any", async () => {
    const own = createRandom("1");
    const found = await exploitabilityOf(kuhnPoker, () => (turn) => own.pick(turn.legal), { samples: 1000 });
    expect(found).toMatchObject({ exact: false, exploitability: expect.closeTo(0.4583, 1) });
  });

  test("a bot's memory counts: one that keeps to its first choice never calls after a check", async () => {
    const stubborn = () => {
      let choice;
      return ({ legal, random }) => {
        choice ??= random.pick(legal);
        return choice;
      };
    };
    const forgetful =
      ({ player }) =>
      (turn) =>
        player === 0 && turn.events.length > 0 ? turn.legal[0] : turn.random.pick(turn.legal);
    expect(await exploitabilityOf(kuhnPoker, stubborn)).toEqual(await exploitabilityOf(kuhnPoker, forgetful));
  });

  test("a bot that would forfeit is an error", async () => {
    const measuring = exploitabilityOf(kuhnPoker, () => () => ({ type: "raise" }));
    await expect(measuring).rejects.toThrow('would forfeit in seat 0. It sent {"type":"raise"}');
  });
});

test("Leduc poker has 936 information states and the value -0.0856, and random is exploitable by 2.3736", async () => {
  const solution = await solve(leducPoker);
  expect(solution).toMatchObject({ informationStates: 936, iterations: 447 });
  expect(solution.values[0]).toBeCloseTo(-0.085551, 5);
  expect((await exploitabilityOf(leducPoker, randomBot)).exploitability).toBeCloseTo(2.373611, 6);
});

test("simultaneous choices are mixed as theory says", async () => {
  const { values, informationStates, policy } = await solve(matrixGame(PENNIES), { target: 1e-4 });
  expect([informationStates, values[0]]).toEqual([2, expect.closeTo(0.2, 3)]);
  for (const { choices } of policy.states) expect(choices[0].probability).toBeCloseTo(0.4, 2);
});

test("a choice that an event gives away is no secret, though the view hides it", async () => {
  const { values, informationStates } = await solve(matrixGame(PENNIES, { viewEvent: undefined }));
  expect([informationStates, values[0]]).toEqual([3, expect.closeTo(-1, 2)]);
});

test("scores with a constant sum are zero-sum too, and wins can be played for instead", async () => {
  const game = matrixGame(PENNIES.map((row) => row.map(([a, b]) => [a + 5, b + 5])));
  expect((await solve(game)).values).toEqual([expect.closeTo(5.2, 2), expect.closeTo(4.8, 2)]);
  expect(await solve(game, { metric: "wins" })).toMatchObject({ metric: "wins", values: [0, 0] });
});

test("a game with stakes that names no metric is solved for wins, and told so", async () => {
  const solution = await solve(matrixGame(PENNIES, { metric: undefined }));
  expect(solution).toMatchObject({ metric: "wins", warnings: [expect.stringContaining('metric: "score"')] });
  expect(solution.values[0]).toBeCloseTo(0, 2);
});

test("a solver that stops short of its target, or leaves commands out, says so", async () => {
  const { warnings } = await solve({ ...kuhnPoker, anytime: ["resign"] }, { maxIterations: 3 });
  expect(warnings).toEqual([expect.stringContaining("resign"), expect.stringContaining("after 3 iterations")]);
});

const DILEMMA = [
  [
    [3, 3],
    [0, 5],
  ],
  [
    [5, 0],
    [1, 1],
  ],
];
const together = ({ chosen: [a, b] }) => (b === null ? undefined : { winners: a === b ? [0, 1] : [] });

test.each([
  ["it has 1 seat", titanDefense],
  ["it is too large", connectFour],
  ["it is too large", pig],
  ["more than 50 nodes", kuhnPoker, { maxNodes: 50 }],
  ["it is not zero-sum, as the scores are", matrixGame(DILEMMA)],
  ["it is not zero-sum, as the scores are", goofspiel, { setup: { cards: 3 }, metric: "score" }],
  ["both seats win in one ending", matrixGame(PENNIES, { outcome: together, metric: "wins" })],
  ["only examples of choose", matrixGame(PENNIES, { unlisted: ["choose"] })],
  ["more than 1,000 steps", toy({ players: () => 2 })],
  ["random.float()", { ...kuhnPoker, start: (_, random) => kuhnPoker.start(random.float(), random) }],
])("a refusal says why: %s", async (reason, game, options) => {
  await expect(solve(game, options)).rejects.toThrow(reason);
});

test("a rule that throws is the game's fault, at its step", async () => {
  const solving = solve(matrixGame(PENNIES, { resolve: () => null.x }));
  await expect(solving).rejects.toThrow(RuleError);
  await expect(solving).rejects.toThrow("failed at step 1");
});

test("an information state remembers what its view has lost, and its own commands", () => {
  const seeing = (view) => ({ view, events: [], legal: [] });
  const keyAfter = (card, type) =>
    InformationState.start(0).afterSeeing(seeing({ card })).afterPlaying({ type }).afterSeeing(seeing({})).key;
  expect(new Set([keyAfter(1, "a"), keyAfter(1, "a"), keyAfter(2, "a"), keyAfter(1, "b")]).size).toBe(3);
});
