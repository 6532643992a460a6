import { toy } from "@turnlog/fixtures/toy";
import { narrate, startMatch } from "turnlog";
import { expect, test } from "vitest";
import { lensOf } from "../src/lens.ts";

const sealedBids = toy({
  players: () => 2,
  start: () => ({ bids: [null, null], resigned: null }),
  active: (state) => [0, 1].filter((seat) => state.bids[seat] === null),
  legal: () => [{ type: "bid", amount: 1 }],
  unlisted: ["bid"],
  anytime: ["resign"],
  refuse: (_, { amount }) => (amount > 99 ? { code: "too-much", message: "Bid up to 99." } : undefined),
  resolve: ({ player, emit }, { type, amount }) => emit({ type, player, amount }),
  reduce(state, event) {
    if (event.type === "bid") state.bids[event.player] = event.amount;
    else state.resigned = event.player;
  },
  outcome({ bids, resigned }) {
    if (resigned !== null) return { winners: [1 - resigned] };
    if (!bids.includes(null)) return { winners: [bids[0] > bids[1] ? 0 : 1], scores: bids };
  },
  view: (state, viewer) => ({
    bids: state.bids.map((bid, seat) => (viewer === seat || viewer === "all" ? bid : null)),
  }),
  viewEvent: (event, viewer) => (event.player === viewer ? event : undefined),
});
const bid = (amount) => ({ type: "bid", amount });

test.each([[[0, 1]], [[1, 0]]])("simultaneous seats answer in the order %j", (order) => {
  const match = startMatch(sealedBids);
  expect(match.active).toEqual([0, 1]);
  match.play(order[0], bid(10 + order[0]));
  expect([match.legal(order[0]), match.refusal(order[0], bid(1)).code]).toEqual([[], "not-your-turn"]);
  match.play(order[1], bid(10 + order[1]));
  expect(match.outcome).toEqual({ winners: [1], scores: [10, 11] });
});

test("an anytime command is accepted out of turn, from a real seat only", () => {
  const match = startMatch(sealedBids);
  match.play(0, bid(5));
  expect(match.refusal(2, { type: "resign" }).code).toBe("not-your-turn");
  expect(match.play(0, { type: "resign" }).ok).toBe(true);
  expect(match.outcome).toEqual({ winners: [1] });
});

test("refuse decides an unlisted command", () => {
  const match = startMatch(sealedBids);
  expect([match.refusal(0, bid(57)), match.refusal(0, bid(100)).code]).toEqual([undefined, "too-much"]);
});

test("each viewer gets its own view, events and commands", () => {
  const match = startMatch(sealedBids);
  const before = match.state;
  const { step } = match.play(0, bid(77));
  const seen = (viewer) =>
    JSON.stringify([match.view(viewer), match.events(viewer), narrate(sealedBids, before, step, viewer)]);
  expect([0, 1, "public", "all"].map((viewer) => seen(viewer).includes("77"))).toEqual([true, false, false, true]);
  expect([0, "public", "all"].map((viewer) => lensOf(sealedBids, viewer).seesDice)).toEqual([false, false, true]);
  expect(match.events(0, 1)).toEqual([]);
  expect(() => match.view(2)).toThrow("There is no seat 2");
});
