import { chancesOfCommand, chancesOfStart, createRandom, simulateFrom } from "turnlog";
import { given } from "turnlog/check";
import { leducPoker } from "turnlog/games";
import { expect, test } from "vitest";

function secondRound(cards, board) {
  return given(leducPoker, {}, { state: (state) => ({ ...state, cards, board, rounds: [["check", "check"], []] }) });
}

test("the whole tree has 936 views at decisions, and random play gives the first seat -0.078125 chips", () => {
  const views = new Set();
  const expected = (chances) => chances.reduce((sum, { probability, state }) => sum + probability * worth(state), 0);
  function worth(state) {
    const { outcome, active } = simulateFrom(leducPoker, state, createRandom("unused"));
    if (outcome) return outcome.scores[0];
    const [seat] = active;
    views.add(JSON.stringify(leducPoker.view(state, seat)));
    const legal = leducPoker.legal(state, seat);
    return legal.reduce(
      (sum, command) => sum + expected(chancesOfCommand(leducPoker, state, seat, command)) / legal.length,
      0,
    );
  }
  expect(expected(chancesOfStart(leducPoker))).toBeCloseTo(-0.078125, 10);
  expect(views.size).toBe(936);
});

test.each([
  ["a pair beats a king", ["J♠", "K♠"], "J♥", { winners: [0], scores: [5, -5] }],
  ["the higher card wins", ["J♠", "Q♠"], "K♥", { winners: [1], scores: [-5, 5] }],
  ["equal cards split the pot", ["Q♥", "Q♠"], "K♥", { winners: [], scores: [0, 0] }],
])("%s", (_, cards, board, outcome) => {
  secondRound(cards, board).when({ type: "raise" }).when({ type: "call" }).thenOutcome(outcome);
});

test("a round has two raises, and a fold needs a bet and shows no card", () => {
  const { match } = given(leducPoker)
    .when({ type: "fold" })
    .thenRefused("nothing-to-call")
    .when({ type: "raise" })
    .when({ type: "raise" })
    .when({ type: "raise" })
    .thenRefused("raise-limit")
    .when({ type: "fold" })
    .thenOutcome({ scores: [-3, 3] });
  expect(match.view("public").cards).toEqual([null, null]);
});
