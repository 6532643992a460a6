import { startMatch } from "turnlog";
import { playMatch, policyBot, randomBot, runArena, train } from "turnlog/bots";
import { alpacaEmblem, lanterns } from "turnlog/games";
import { expect, test } from "vitest";
import { gemHunt } from "./support/gem-hunt.ts";

const trained = async (game, games, setup) => policyBot(game, (await train(game, { games, seed: "1", setup })).policy);

test.each([
  ["one side", [[0, 1]]],
  [
    "two sides of two",
    [
      [0, 2],
      [1, 3],
    ],
  ],
  ["three sides", [[0], [1], [2]]],
])("a value learns a game of %s", async (_, sides) => {
  const game = gemHunt({ size: 6, gems: sides.length === 1 ? 3 : 1, goblins: 1, turns: 8, sides });
  const bots = { value: await trained(game, 400), random: randomBot };
  const [value, random] = (await runArena(game, { bots, games: 36, seed: "1" })).bots;
  expect(value.wins).toBeGreaterThan(10 + 2 * random.wins);
});

test("a value learns turns of many commands", async () => {
  const setup = { size: 4, rounds: 8 };
  const bots = { value: await trained(alpacaEmblem, 80, setup), random: randomBot };
  const [{ wins }] = (await runArena(alpacaEmblem, { bots, setup, games: 6, seed: "1" })).bots;
  expect(wins).toBeGreaterThanOrEqual(5);
});

test("where the unseen rivals stand changes nothing that a value does", async () => {
  const bot = await trained(lanterns, 8, { orders: 20 });
  const firstStep = async (rivalsSeed) => {
    const unitsOf = (seed, seat) => startMatch(lanterns, { seed }).state.units.filter(({ owner }) => owner === seat);
    const units = structuredClone([...unitsOf("1", 0), ...unitsOf(rivalsSeed, 1)]);
    const game = { ...lanterns, start: (setup, random) => ({ ...lanterns.start(setup, random), units }) };
    const match = startMatch(game, { seed: "1" });
    await playMatch(match, [bot, undefined]);
    return [match.steps[0].command, match.steps[0].note];
  };
  const [command, note] = await firstStep("2");
  expect(note.candidates.length).toBeGreaterThan(1);
  expect(await firstStep("3")).toEqual([command, note]);
});
