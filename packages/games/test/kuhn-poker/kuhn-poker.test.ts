import { createRandom, narrate, startMatch } from "turnlog";
import { kuhnPoker } from "turnlog/games";
import { expect, test } from "vitest";

const matches = Array.from({ length: 50 }, (_, seed) => startMatch(kuhnPoker, { seed: String(seed) }));
const deals = new Map(matches.map((match) => [match.state.cards.join(""), match]));

function after(deal, ...types) {
  const match = deals.get(deal).fork();
  for (const type of types) expect(match.play(match.active[0], { type }).ok).toBe(true);
  return match;
}

/** Every point of every hand, with the chance that random play reaches it. */
function* tree(deal, types = []) {
  const match = after(deal, ...types);
  yield { match, chance: 1 / deals.size / 2 ** types.length };
  for (const { type } of match.legal(match.active[0] ?? 0)) yield* tree(deal, [...types, type]);
}
const nodes = [...deals.keys()].flatMap((deal) => [...tree(deal)]);
const decisions = nodes.map(({ match }) => match).filter((match) => !match.outcome);

test.each([
  ["pass pass", [-1, 1]],
  ["pass bet pass", [-1, 1]],
  ["pass bet bet", [-2, 2]],
  ["bet pass", [1, -1]],
  ["bet bet", [-2, 2]],
])("a jack against a king, %s, scores %j", (line, scores) => {
  expect(after("JK", ...line.split(" ")).outcome).toEqual({ winners: [scores[0] > 0 ? 0 : 1], scores });
});

test("there are exactly 12 distinct views at decisions", () => {
  expect(deals.size).toBe(6);
  expect(new Set(decisions.map((match) => JSON.stringify(match.view(match.active[0])))).size).toBe(12);
});

test("random play gives seat 0 an eighth of a chip", () => {
  const value = nodes.reduce((sum, { match, chance }) => sum + chance * (match.outcome?.scores[0] ?? 0), 0);
  expect(value).toBeCloseTo(1 / 8, 12);
});

test("a card is seen by its holder, and by others only at a showdown", () => {
  const seen = (match) =>
    [0, 1, "public", "all"].map((viewer) =>
      match
        .view(viewer)
        .cards.map((card) => card ?? "?")
        .join(""),
    );
  expect(seen(after("QK", "bet", "pass"))).toEqual(["Q?", "?K", "??", "QK"]);
  expect(seen(after("QK", "bet", "bet"))).toEqual(["QK", "QK", "QK", "QK"]);
  expect(JSON.stringify(after("QK", "bet", "pass").events("public"))).not.toMatch(/"[JQK]"/);
});

test("an imagined state fits the view, and gives the opponent either unseen card", () => {
  const random = createRandom("imagine");
  for (const match of decisions) {
    const [player] = match.active;
    const states = Array.from({ length: 20 }, () => kuhnPoker.imagine(match.view(player), player, random));
    for (const state of states) expect(kuhnPoker.view(state, player)).toEqual(match.view(player));
    const dealt = new Set([match.state.cards[player], ...states.map(({ cards }) => cards[1 - player])]);
    expect(dealt.size).toBe(3);
  }
});

test("the words and keys tell a check from a fold, and a hidden card lies face down", () => {
  const match = after("JK", "pass", "bet");
  const before = match.state;
  expect(kuhnPoker.scene(match.view(0)).hands.map(({ cards }) => cards[0].text)).toEqual(["J", undefined]);
  const { actions } = kuhnPoker.controls.prompt({ view: match.view(0), player: 0 });
  const { step } = match.play(0, actions.find(({ key }) => key === "f").command);
  expect(narrate(kuhnPoker, before, step)).toMatchObject({
    command: "Fold",
    events: [{ text: "First folds." }, { text: "Second takes the pot of 3." }],
  });
});
