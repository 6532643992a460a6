import { checkGame, given, verifyRecords } from "turnlog/check";
import { expect, test } from "vitest";
import game from "./game.ts";

function holding(first: number[], second: number[]) {
  return given(game, {}, { state: (state) => ({ ...state, hands: [first, second] }) });
}

test("a card must beat the last", () => {
  holding([7, 1], [3, 9]).when({ type: "play", card: 7 }).when({ type: "play", card: 3 }).thenRefused("too-low");
});

test("a multiple of five gives a card away, which can win", () => {
  holding([10, 1], [3])
    .when({ type: "play", card: 10 })
    .when({ type: "give", card: 1 })
    .thenState({ hands: [[], [3, 1]] })
    .thenOutcome({ winners: [0] });
});

// After you change the rules on purpose, `npm run corpus:update` renews the records, and `npm run corpus:add` adds some.
test("the stored matches play out as they did", () => verifyRecords(game, new URL("corpus", import.meta.url)));

// A check can outlast the default of five seconds, on a busy machine or as the game grows.
test("the invariants and the engine's laws hold in random matches", { timeout: 120_000 }, async () => {
  expect(await checkGame(game, { seed: "1", runs: 200 })).toMatchObject({ ok: true });
});
