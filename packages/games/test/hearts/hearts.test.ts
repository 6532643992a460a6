import { createRandom, startMatch } from "turnlog";
import { playMatch, randomBot } from "turnlog/bots";
import { given } from "turnlog/check";
import { hearts } from "turnlog/games";
import { expect, test } from "vitest";

const cards = (text) => text.split(" ");
const play = (card) => ({ type: "play", card });
const suit = (symbol) => cards("2 3 4 5 6 7 8 9 10 J Q K A").map((rank) => rank + symbol);

/** The passing is over, and South leads. */
function holding(hands, more = {}) {
  return given(hearts, {}, { state: (s) => ({ ...s, hands, ...more, flow: { ...s.flow, pending: [] } }) });
}

/** South takes the last trick, which has the two of hearts. */
function lastTrick(more) {
  const scenario = holding([["A♣"], ["2♥"], ["3♣"], ["A♦"]], more);
  for (const card of cards("A♣ 2♥ 3♣ A♦")) scenario.when(play(card));
  return scenario;
}

test.each([
  [1, 1],
  [2, 3],
  [3, 2],
  [5, 1],
])("in deal %i South passes to seat %i, and the two of clubs then leads", (deal, to) => {
  const scenario = given(hearts, {}, { state: (state) => ({ ...state, deal }) });
  const passes = scenario.state.hands.map((hand) => hand.slice(-3));
  for (const seat of [2, 0, 3, 1]) scenario.when({ type: "pass", cards: passes[seat] }, seat);
  const { match } = scenario;
  expect(match.state.hands[to]).toEqual(expect.arrayContaining(passes[0]));
  expect(match.legal(match.active[0])).toEqual([play("2♣")]);
  const world = hearts.imagine(match.view(0), 0, createRandom("1"));
  expect(world.hands[to]).toEqual(expect.arrayContaining(passes[0]));
  expect(world.hands[match.active[0]]).toContain("2♣");
});

test("the fourth deal has no passing", () => {
  lastTrick({ deal: 3 }).thenState({ deal: 4, flow: { pending: [] } });
});

test("no points fall on the first trick, unless a hand has nothing else", () => {
  holding([suit("♣"), suit("♠"), suit("♥"), suit("♦")])
    .when(play("3♣"))
    .thenRefused("first-lead")
    .when(play("2♣"))
    .when(play("Q♠"))
    .thenRefused("first-trick")
    .when(play("K♠"))
    .when(play("A♥"));
});

test("suit is followed, the highest of it takes the trick, and hearts wait until they are broken", () => {
  holding(["5♦ 2♥", "9♦ 3♥", "A♠ 4♥", "3♦ 5♥"].map(cards))
    .when(play("2♥"))
    .thenRefused("not-broken")
    .when(play("5♦"))
    .when(play("3♥"))
    .thenRefused("follow-suit")
    .when(play("9♦"))
    .when(play("A♠"))
    .when(play("3♦"))
    .thenState({ flow: { seat: 1 }, voids: [[], [], ["♦"], []] })
    .when(play("3♥"));
});

test("a heart is one point and the queen thirteen, and whoever takes all gives the others 26", () => {
  const others = suit("♥").slice(1);
  lastTrick({ taken: [others, ["Q♠"], [], []] }).thenState({ points: [13, 13, 0, 0] });
  lastTrick({ taken: [[...others, "Q♠"], [], [], []] }).thenState({ points: [0, 26, 26, 26] });
});

test("at 100 the fewest points win, and the scores are minus the points", () => {
  lastTrick({ points: [98, 5, 0, 0] }).thenOutcome(undefined);
  lastTrick({ points: [99, 5, 0, 0] }).thenOutcome({ winners: [2, 3], scores: [-100, -5, 0, 0] });
});

test("cautious takes less than half the points of a random player", async () => {
  const totals = [0, 0, 0, 0];
  for (let seed = 0; seed < 8; seed++) {
    const match = startMatch(hearts, { seed: String(seed) });
    await playMatch(match, [hearts.bots.cautious, randomBot, randomBot, randomBot]);
    for (const [seat, points] of match.state.points.entries()) totals[seat] += points;
  }
  expect(2 * totals[0]).toBeLessThan(Math.min(...totals.slice(1)));
});
