import pig from "@turnlog/fixtures/pig";
import { race, SOUND_GAMES } from "@turnlog/fixtures/sound-games";
import { SetupError, z } from "turnlog";
import { checkGame } from "turnlog/check";
import { goofspiel, ticTacToe } from "turnlog/games";
import { openTimeline, verify } from "turnlog/record";
import { expect, test } from "vitest";
import { emitting, omitting, resolving } from "./plant.ts";

const compare = (game, against, options) => checkGame(game, { against, seed: "1", runs: 40, ...options });
const partingOf = (game, against, options) =>
  compare(game, against, options).then(
    () => expect.fail("They did not part."),
    (error) => error.failure,
  );
const fail = () => {
  throw new Error("boom");
};
const inCorner = (act) => resolving(ticTacToe, ({ state }) => state.cells[0] === 1 && act());
const sized = (max, start = race().start) =>
  race({ setup: z.object({ size: z.int().min(1).max(max).default(3) }), start });

test("the shortest match where they part is a record of the first, which the second does not verify", async () => {
  const generous = emitting(pig, "banked", (event) => ({ ...event, score: event.score + 1 }));
  const { law, steps, message, record } = await partingOf(generous, pig);
  expect([law, steps]).toEqual(["same-game", 2]);
  const [, here, there] = /state\.scores\[\d\] is (\d+) here, and (\d+) in the other/.exec(message);
  expect(here - there).toBe(1);
  const verifies = (game) => verify(openTimeline(game, { file: "parting", content: record })).ok;
  expect([verifies(generous), verifies(pig)]).toEqual([true, false]);
});

// biome-ignore format: a table
test.for([
  ["is legal for seat 0 in the other, but not here", 0, omitting(ticTacToe, (_, { cell }) => cell === 8), ticTacToe],
  ["In the other it is refused (cell-taken): No.", 1, ticTacToe, { ...ticTacToe, refuse: (...given) => ticTacToe.refuse(...given) && { code: "cell-taken", message: "No." } }],
  ["Here it fails: resolve threw: boom", 1, inCorner(fail), ticTacToe],
  ["In the other it fails: resolve threw: boom", 2, ticTacToe, inCorner(fail)],
  ["in what seat 1 is shown", 1, { ...goofspiel, viewEvent: undefined }, goofspiel],
  ["In the other it is turned down", 0, sized(41), sized(40)],
  ["Here it is turned down", 0, sized(40), sized(41)],
  ["Here it is turned down: Bad setup: size", 0, sized(40, ({ size }) => { if (size === 40) throw new SetupError(["size"], "no"); return race().start(); }), sized(40)],
])("they part: %s", async ([message, steps, game, other]) => {
  expect(await partingOf(game, other)).toMatchObject({ law: "same-game", steps, message: expect.stringContaining(message) });
});

test("a version that hangs alone is named", async () => {
  const looping = inCorner(() => {
    for (;;);
  });
  expect((await partingOf(ticTacToe, looping, { stepTimeoutMs: 400 })).message).toContain(
    "Only the other version hangs",
  );
});

test("stateOnly lets the events differ, and nothing else", async () => {
  const noted = emitting(race(), "cheered", (event) => [event, { type: "noted" }]);
  const quiet = (game) => ({
    ...game,
    reduce: (state, event) => (event.type === "noted" ? undefined : game.reduce(state, event)),
  });
  expect((await partingOf(quiet(noted), race())).message).toContain("events[2]");
  expect((await compare(quiet(noted), race(), { stateOnly: true })).ok).toBe(true);
  expect((await partingOf(noted, race(), { stateOnly: true })).message).toContain("state.log[2]");
  await expect(checkGame(pig, { stateOnly: true })).rejects.toThrow("needs against");
});

test("a fault that both have is only a warning", async () => {
  const { warnings } = await compare(inCorner(fail), inCorner(fail));
  expect(warnings).toEqual([expect.stringContaining("resolve threw: boom")]);
});

test.each(Object.keys(SOUND_GAMES))("a copy is not told apart where %s", async (name) => {
  const { game } = SOUND_GAMES[name];
  expect((await compare({ ...game, name: "copy" }, game, { runs: 4 })).ok).toBe(true);
});
