import { createRandom, startMatch, startSimulation } from "turnlog";
import { given } from "turnlog/check";
import { goofspiel } from "turnlog/games";
import { expect, test } from "vitest";

const bid = (card) => ({ type: "bid", card });

test("the highest bid wins the prize, whoever answers first", () => {
  const game = given(goofspiel, { cards: 3 });
  const { prize } = game.state;
  expect(game.match.active).toEqual([0, 1]);
  game
    .when(bid(3), 1)
    .when(bid(1), 0)
    .thenState({
      scores: [0, prize],
      hands: [
        [2, 3],
        [1, 2],
      ],
      bids: [null, null],
    });
  expect(given(goofspiel, { cards: 3 }).when(bid(1), 0).when(bid(3), 1).state).toEqual(game.state);
});

test("a tie for the highest bid discards the prize, and level scores are a draw", () => {
  given(goofspiel, { players: 3 })
    .when(bid(5))
    .when(bid(2))
    .when(bid(5))
    .thenState({ scores: [0, 0, 0] });
  given(goofspiel, { cards: 1 })
    .when(bid(1))
    .when(bid(1))
    .thenOutcome({ winners: [], scores: [0, 0] });
});

test("a card is bid once, and a seat bids once a prize", () => {
  given(goofspiel, { cards: 3 }).when(bid(1)).when(bid(2)).when(bid(1)).thenRefused("card-not-in-hand", "is 2, 3");
  given(goofspiel).when(bid(1), 0).when(bid(2), 0).thenRefused("not-your-turn");
});

test("nothing that others see depends on a sealed bid, until all are in", () => {
  const [low, high] = [2, 9].map((card) => given(goofspiel, { players: 3 }).when(bid(card), 1).when(bid(4), 2).match);
  for (const viewer of [0, 2, "public"]) {
    expect(low.view(viewer)).toEqual(high.view(viewer));
    expect(low.events(viewer)).toEqual(high.events(viewer));
  }
  expect(high.view(1).bids).toEqual([null, 9, "sealed"]);
  expect(high.view("all").bids).toEqual([null, 9, 4]);
  high.play(0, bid(1));
  expect(high.events("public")).toContainEqual({ type: "bidsOpened", bids: [1, 9, 4] });
});

test("an imagined state fits the view, with any card for a sealed bid", () => {
  const { match } = given(goofspiel, { cards: 3 }).when(bid(2), 1);
  const random = createRandom("imagine");
  const states = Array.from({ length: 30 }, () => goofspiel.imagine(match.view(0), 0, random));
  for (const state of states) {
    expect(goofspiel.view(state, 0)).toEqual(match.view(0));
    expect(goofspiel.legal(state, 0)).toEqual(match.legal(0));
  }
  expect(new Set(states.map(({ bids }) => bids[1]))).toEqual(new Set([1, 2, 3]));
});

test("bidding each prize's own value beats random bids by 28 points on average", () => {
  const games = 2_000;
  const random = createRandom("goofspiel");
  const leads = Array.from({ length: games }, (_, seed) => {
    const game = startSimulation(goofspiel, { seed: String(seed) });
    while (!game.outcome) {
      game.apply(0, bid(game.state.prize));
      game.apply(1, random.pick(game.legal(1)));
    }
    return game.outcome.scores[0] - game.outcome.scores[1];
  });
  const mean = leads.reduce((sum, lead) => sum + lead) / games;
  const variance = leads.reduce((sum, lead) => sum + (lead - mean) ** 2, 0) / games;
  expect(Math.abs(mean - 28)).toBeLessThan(3 * Math.sqrt(variance / games));
});

test("a bad setup names the field", () => {
  expect(() => startMatch(goofspiel, { setup: { cards: 14 } })).toThrow(/cards/);
  expect(() => startMatch(goofspiel, { setup: { players: 1 } })).toThrow(/players/);
});

test("arrows choose a card and Enter bids it; the scene shows it to its bidder only", () => {
  const { match } = given(goofspiel, { cards: 3 });
  const press = (key, selection) =>
    goofspiel.controls.prompt({ legal: match.legal(0), selection }).actions.find((action) => action.key === key);
  match.play(0, press("enter", press("left", {}).select).command);
  const marked = (viewer) =>
    goofspiel.scene(match.view(viewer), viewer, []).hands[1].cards.filter((card) => card.marked);
  expect(marked(0)).toMatchObject([{ text: "3" }]);
  expect(marked(1)).toEqual([]);
});
