import { startMatch } from "turnlog";
import { greedyBot, mctsBot, plannerBot, playMatch, randomBot, rolloutBot, withOptions } from "turnlog/bots";
import { kuhnPoker } from "turnlog/games";
import { expect, test } from "vitest";
import { guessTheDie, highestNumber } from "./support/games.ts";

const mcts = withOptions(mctsBot, { iterations: 30 });
const rollout = withOptions(rolloutBot(randomBot), { playouts: 8 });
const planner = withOptions(plannerBot(randomBot), { mutations: 8, replies: 8 });
const roller = () => (turn) => ({ type: "guess", face: turn.random.int(1, 6) });

test.each([
  ["greedy", greedyBot],
  ["mcts", mcts],
  ["rollout", rollout],
  ["planner", planner],
  ["a bot that rolls its own dice", roller],
])("%s guesses the next die one time in six", async (_, bot) => {
  const matches = 900;
  let right = 0;
  for (let seed = 0; seed < matches; seed++) {
    const match = startMatch(guessTheDie, { seed: String(seed) });
    right += (await playMatch(match, [bot])).outcome.scores[0];
  }
  // Three standard deviations.
  expect(Math.abs(right - matches / 6)).toBeLessThan(34);
});

test.each([
  ["greedy", greedyBot],
  ["mcts", mcts],
  ["rollout", rollout],
  ["planner", planner],
])("swapping the opponent's card changes nothing that %s gets or does", async (_, bot) => {
  const observe = async (cards, seed) => {
    const dealt = { ...kuhnPoker, start: (setup, random) => ({ ...kuhnPoker.start(setup, random), cards }) };
    const match = startMatch(dealt, { seed });
    const given = [];
    const watched = (start) => {
      const choose = bot(start);
      return (turn) => {
        given.push({ ...JSON.parse(JSON.stringify(turn)), die: turn.random.float(), deal: turn.simulate().state });
        return choose(turn);
      };
    };
    await playMatch(match, [watched, undefined]);
    return { given, command: match.steps[0].command };
  };
  const deals = Array.from({ length: 30 }, (_, seed) => startMatch(kuhnPoker, { seed: String(seed) }).state.cards);
  const [low, middle, high] = [...new Set(deals.flat())];
  const imagined = new Set();
  for (let seed = 0; seed < 20; seed++) {
    const observed = await observe([middle, low], String(seed));
    expect(await observe([middle, high], String(seed))).toEqual(observed);
    imagined.add(observed.given[0].deal.cards[1]);
  }
  expect(imagined).toEqual(new Set([low, high]));
});

test("two seats never share their dice, even at the same step", async () => {
  const firstDraw = async (seat) => {
    let draw;
    const seats = [undefined, undefined];
    seats[seat] = () => (turn) => {
      draw = turn.random.float();
      return turn.legal[0];
    };
    await playMatch(startMatch(highestNumber, { seed: "a secret" }), seats);
    return draw;
  };
  expect(await firstDraw(1)).toEqual(expect.any(Number));
  expect(await firstDraw(1)).toBe(await firstDraw(1));
  expect(await firstDraw(0)).not.toBe(await firstDraw(1));
});

test.each([
  ["greedy", greedyBot],
  ["mcts", mcts],
  ["rollout", rollout],
  ["planner", planner],
  ["a user's bot", () => (turn) => turn.simulate()],
])("%s refuses to search a hidden game that has no imagine", async (_, bot) => {
  const match = startMatch({ ...kuhnPoker, imagine: undefined });
  await expect(playMatch(match, [bot, randomBot])).rejects.toThrow(/without cheating.*"imagine"/);
});
