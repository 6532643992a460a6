import pig from "@turnlog/fixtures/pig";
import { createRandom, startMatch } from "turnlog";
import { greedyBot, mctsBot, playMatch, randomBot, runArena, withOptions } from "turnlog/bots";
import { builtInGames, connectFour, goofspiel, hearts, ticTacToe } from "turnlog/games";
import { expect, test } from "vitest";
import { highestNumber } from "./support/games.ts";

const mcts = (options) => withOptions(mctsBot, options);

const pigForTheWin = { ...pig, outcome: (state) => pig.outcome(state) && { winners: pig.outcome(state).winners } };

async function replyTo(game, columns, bot) {
  const match = startMatch(game, { seed: "1" });
  for (const column of columns) match.play(match.active[0], { type: "drop", column });
  await playMatch(match, [bot, bot], { maxSteps: columns.length + 1 });
  return match.steps.at(-1).command.column;
}

test.each([
  ["with", connectFour],
  ["without", { ...connectFour, evaluate: undefined }],
])("%s evaluate, greedy takes a win and mcts blocks one", async (_, game) => {
  expect(await replyTo(game, [0, 3, 0, 3, 0, 4], greedyBot)).toBe(0);
  expect(await replyTo(game, [0, 3, 0, 3, 0], mctsBot)).toBe(0);
});

test("greedy follows evaluate, and breaks ties at random", async () => {
  expect(await replyTo(connectFour, [], greedyBot)).toBe(3);
  const openings = new Set();
  for (let seed = 0; seed < 60; seed++) {
    const match = startMatch({ ...connectFour, evaluate: () => 0.5 }, { seed: String(seed) });
    await playMatch(match, [greedyBot, undefined]);
    openings.add(match.steps[0].command.column);
  }
  expect(openings.size).toBe(7);
});

test("mcts does not lose at tic-tac-toe", async () => {
  const { bots } = await runArena(ticTacToe, { bots: { mcts: mctsBot, random: randomBot }, games: 10, seed: "1" });
  expect(bots[0].losses).toBe(0);
});

test.each([
  ["chance", pigForTheWin, { goal: 25 }],
  ["sealed, simultaneous moves", goofspiel, { cards: 6 }],
])("mcts beats random in a game of %s", async (_, game, setup) => {
  const bots = { mcts: mcts({ iterations: 100 }), random: randomBot };
  const report = await runArena(game, { bots, setup, games: 40, seed: "1" });
  expect(report.bots[0].wins).toBeGreaterThan(2 * report.bots[1].wins);
});

test("each of many seats maximises its own score, on any scale", async () => {
  for (const scale of [0.001, 1000]) {
    const outcome = (state) =>
      highestNumber.outcome(state) && { winners: [], scores: state.numbers.map((n) => n * scale) };
    const match = startMatch({ ...highestNumber, outcome, metric: "score" }, { seed: "1", setup: { players: 4 } });
    await playMatch(match, Array(4).fill(mcts({ iterations: 50 })));
    expect(match.state.numbers).toEqual([2, 2, 2, 2]);
  }
});

test.each(builtInGames.map((game) => [game.name, game]))("search plays %s, and reproducibly", async (_, game) => {
  const play = async () => {
    const match = startMatch(game, { seed: "3" });
    const seats = match.names.map((_, seat) => (seat % 2 === 0 ? mcts({ iterations: 20 }) : greedyBot));
    expect((await playMatch(match, seats, { maxSteps: 16 })).reason).toBeUndefined();
    return match.steps;
  };
  expect(game.evaluate).toBeDefined();
  expect(await play()).toEqual(await play());
});

test("a budget in time, or a deadline, ends a search that iterations would not", async () => {
  expect(await replyTo(connectFour, [], mcts({ ms: 5 }))).toBeTypeOf("number");
  const match = startMatch(connectFour);
  await playMatch(match, [mcts({ iterations: 1e12 }), undefined], { deadlineMs: 300 });
  expect(match.stepCount).toBe(1);
});

test.each([
  [{ iteration: 5 }, /no option "iteration". Did you mean "iterations"/],
  [{ iterations: 0 }, /whole number from 1, not 0/],
  [{ ms: "soon" }, /number from 1, not "soon"/],
])("the options %j are refused", async (options, message) => {
  await expect(playMatch(startMatch(connectFour), [mcts(options), randomBot])).rejects.toThrow(message);
});

test("mcts stops once it has proven a win, and notes it", async () => {
  const match = startMatch(connectFour, { seed: "1" });
  // Red can make three in a row with both ends open.
  for (const column of [2, 2, 3, 3]) match.play(match.active[0], { type: "drop", column });
  await playMatch(match, [mcts({ iterations: 1e12 }), undefined]);
  const { command, note } = match.step(5);
  expect([1, 4]).toContain(command.column);
  expect(note.value).toBe(1);
  expect(note.candidates).toHaveLength(5);
  expect(note.candidates[0]).toEqual({ command, value: 1, visits: expect.any(Number) });
});

test("mcts takes a certain win over a higher score", async () => {
  const match = startMatch(pig, { seed: "1", setup: { goal: 2 } });
  while (match.state.pot < 2) match.play(match.active[0], { type: "roll" });
  const [player] = match.active;
  expect((await playMatch(match, [mctsBot, mctsBot], { maxSteps: match.stepCount + 1 })).outcome.winners).toEqual([
    player,
  ]);
});

test("among the many sets that rivals may pass, a search makes few of them", async () => {
  let listings = 0;
  const counting = (state, player) => {
    listings++;
    return hearts.legal(state, player);
  };
  const match = startMatch({ ...hearts, legal: Object.assign(counting, hearts.legal) }, { seed: "1" });
  await playMatch(match, Array(4).fill(withOptions(mctsBot, { iterations: 100 })), { maxSteps: 1 });
  expect(match.stepCount).toBe(1);
  expect(listings).toBeLessThan(30);
});

test("a bot given a turn that has no note still answers", async () => {
  const match = startMatch(ticTacToe);
  const random = createRandom("1");
  const turn = {
    view: match.view(0),
    events: [],
    legal: match.legal(0),
    random,
    simulate: () => match.simulate(random),
  };
  const start = { game: ticTacToe, player: 0, players: 2, teams: match.teams, options: {} };
  expect(turn.legal).toContainEqual(await mctsBot(start)(turn));
});
