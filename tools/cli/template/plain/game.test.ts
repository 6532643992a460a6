import { checkGame, given, verifyRecords } from "turnlog/check";
import { expect, test } from "vitest";
import game from "./game.ts";

test("a walk goes two cells and passes the turn", () => {
  given(game)
    .when({ type: "walk" })
    .thenState({ places: [2, 0], turn: 1 });
});

test("the first runner at the finish wins", () => {
  given(game, { finish: 3 })
    .when({ type: "walk" })
    .when({ type: "walk" })
    .when({ type: "walk" })
    .thenOutcome({ winners: [0] });
});

// After you change the rules on purpose, `npm run corpus:update` renews the records, and `npm run corpus:add` adds some.
test("the stored matches play out as they did", () => verifyRecords(game, new URL("corpus", import.meta.url)));

// A check can outlast the default of five seconds, on a busy machine or as the game grows.
test("the invariants and the engine's laws hold in random matches", { timeout: 120_000 }, async () => {
  expect(await checkGame(game, { seed: "1", runs: 200 })).toMatchObject({ ok: true });
});
