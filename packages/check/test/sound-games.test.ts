import pig from "@turnlog/fixtures/pig";
import { SOUND_GAMES, seen } from "@turnlog/fixtures/sound-games";
import { checkGame } from "turnlog/check";
import { expect, test } from "vitest";

// A false alarm is as bad as a miss.

const passes = async (game, options) => {
  const report = await checkGame(game, { seed: "1", runs: 30, ...options });
  expect(report).toMatchObject({ ok: true, warnings: [] });
  return report;
};
const coverageOf = async (name) => (await passes(SOUND_GAMES[name].game)).coverage;

test.each(Object.keys(SOUND_GAMES))("no law is broken where %s", (name) => passes(SOUND_GAMES[name].game));

test("the smallest game, with dice and no setups", () => passes(pig, { runs: 8 }));

test("commands with nested, recursive, patterned and refined fields are generated and judged", async () => {
  const { refusals } = await coverageOf("commands have nested, recursive, patterned and refined fields");
  expect(refusals).toHaveProperty("quiet");
});

test("unlisted and anytime commands are played, though legal gives an example or nothing", async () => {
  expect((await coverageOf("commands are unlisted or anytime")).commands.resign).toBeGreaterThan(0);
  expect((await coverageOf("legal gives no example of an unlisted type")).commands.add).toBeGreaterThan(0);
});

test("setups with required fields are made from the schema, and those that start turns down are passed over", async () => {
  seen.sizes.clear();
  await coverageOf("the setup has required fields, and start turns some setups down");
  expect(seen.sizes.size).toBeGreaterThan(1);
});

test("setups may be an arbitrary", async () => {
  const { coverage } = await passes({ ...pig, setups: (fc) => fc.record({ goal: fc.integer({ min: 1, max: 9 }) }) });
  expect(coverage.finished).toBe(30);
});

test("a game's own bot is asked", async () => {
  seen.botTurns = 0;
  await coverageOf("its own bot is async, uses Math.random, searches, and changes its view and events");
  expect(seen.botTurns).toBeGreaterThan(0);
});
