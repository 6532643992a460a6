import { SOUND_GAMES } from "@turnlog/fixtures/sound-games";
import { toy } from "@turnlog/fixtures/toy";
import fc from "fast-check";
import { InputError, RuleError, startMatch } from "turnlog";
import { playMatch, policyBot, randomBot, runArena, train } from "turnlog/bots";
import { goofspiel, kuhnPoker } from "turnlog/games";
import { expect, test } from "vitest";
import { DAMAGE, damaged } from "./support/damage.ts";
import { highestNumber } from "./support/games.ts";

const trained = async (game, games, options) =>
  policyBot(game, (await train(game, { games, seed: "1", ...options })).policy);

/** A card is dealt, and naming it scores. */
const nameTheCard = (members) =>
  toy({
    start: (_, random) => ({ card: random.pick(["ace", "king", "queen"]), left: 10, score: 0 }),
    legal: () => ["ace", "king", "queen"].map((card) => ({ type: "name", card })),
    resolve: ({ state, random, emit }, { card }) =>
      emit({ type: "named", isRight: card === state.card, card: random.pick(["ace", "king", "queen"]) }),
    reduce: (state, { isRight, card }) =>
      void Object.assign(state, { card, left: state.left - 1, score: state.score + Number(isRight) }),
    outcome: ({ left, score }) => (left > 0 ? undefined : { winners: [], scores: [score] }),
    ...members,
  });

test.each([
  ["sees", {}, 9, 10],
  ["cannot see", { view: ({ card: _, ...open }) => open }, 2.8, 3.9],
])("it learns from a card that it %s as much as it can", async (_, members, least, most) => {
  const game = nameTheCard(members);
  const { bots } = await runArena(game, { bots: { policy: await trained(game, 4000) }, games: 100, seed: "1" });
  expect(bots[0].meanScore).toBeGreaterThanOrEqual(least);
  expect(bots[0].meanScore).toBeLessThanOrEqual(most);
});

test("it learns a game of two seats from both sides", async () => {
  const setup = { cards: 5 };
  const bots = { policy: await trained(goofspiel, 4000, { setup }), random: randomBot };
  const [policy] = (await runArena(goofspiel, { bots, setup, games: 200, seed: "1" })).bots;
  expect(policy.wins).toBeGreaterThan(3 * policy.losses);
});

test("the same seed and number of games give the same policy, however much time is allowed", async () => {
  const policyOf = async (options) => (await train(kuhnPoker, { games: 1000, seed: "1", ...options })).policy;
  const policy = await policyOf();
  expect(await policyOf({ timeMs: 1e6 })).toEqual(policy);
  expect(await policyOf({ seed: "2" })).not.toEqual(policy);
  expect(JSON.parse(JSON.stringify(policy))).toEqual(policy);
});

test("a policy that would never end its turn is made to", async () => {
  const game = toy({
    players: () => 2,
    start: () => ({ turn: 0, fidgets: 0 }),
    active: ({ turn }) => [turn % 2],
    legal: () => [{ type: "fidget" }, { type: "done" }],
    resolve: ({ emit }, { type }) => emit({ type }),
    reduce: (state, { type }) => void state[type === "done" ? "turn" : "fidgets"]++,
    outcome: ({ turn }) => (turn === 4 ? { winners: [] } : undefined),
  });
  const { policy } = await train(game, { games: 1, seed: "1" });
  const { weights } = policy.features.find(({ feature }) => feature[0] === "fidget");
  weights[weights.length - 1] = 1000;
  const match = startMatch(game);
  expect((await playMatch(match, Array(2).fill(policyBot(game, policy)))).end).toBe("finished");
  expect(match.state.fidgets).toBe(4 * policy.turns.limit);
});

test("a game without end is cut short, with a warning", async () => {
  const { unfinished, warnings } = await train(toy({}), { games: 2 });
  expect([unfinished, warnings.at(-1)]).toEqual([2, "2 games had no result to learn from after 5,000 steps."]);
});

test("it trains on odd games, and the policy plays them", async () => {
  const odd = Object.entries(SOUND_GAMES).filter(([title]) =>
    /transform|no example|simultaneous|hidden|required/.test(title),
  );
  expect(odd.length).toBeGreaterThan(4);
  for (const [, { game, setup }] of odd) {
    const match = startMatch(game, { seed: "1", setup });
    const seats = Array(match.players).fill(await trained(game, 20, { setup }));
    expect((await playMatch(match, seats)).end).toBe("finished");
  }
});

test("a rule that throws is reported with its step and command", async () => {
  const failure = train(toy({ resolve: () => JSON.parse("") }), { games: 1 });
  await expect(failure).rejects.toThrow(RuleError);
  await expect(failure).rejects.toThrow('at step 1, on {"type":"go"} from seat 0');
});

test("a policy refuses another number of seats", async () => {
  const match = startMatch(highestNumber, { setup: { players: 3 } });
  await expect(playMatch(match, Array(3).fill(await trained(highestNumber, 1)))).rejects.toThrow(
    "trained with 2 seats",
  );
});

test("a damaged policy is refused, or plays legal commands", async () => {
  const { policy } = await train(kuhnPoker, { games: 10, seed: "1" });
  const holds = async (choices, value) => {
    try {
      const bot = policyBot(kuhnPoker, damaged(policy, choices, value));
      expect((await playMatch(startMatch(kuhnPoker, { seed: "1" }), [bot, bot])).end).toBe("finished");
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  };
  await fc.assert(fc.asyncProperty(...DAMAGE, holds), { seed: 1, numRuns: 300 });
});
