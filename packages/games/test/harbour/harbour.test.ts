import { randomBot, runArena } from "turnlog/bots";
import { given } from "turnlog/check";
import { harbour } from "turnlog/games";
import { expect, test } from "vitest";

const cards = (text = "") => text.split(" ").filter(Boolean);
const play = (card) => ({ type: "play", card });
const buy = (card) => ({ type: "buy", card });
const choose = (type, text) => ({ type, cards: cards(text) });

/** Each seat as "hand | deck | discards". */
function table(...seats) {
  const players = seats.map((text) => {
    const [hand, deck = [], discards = []] = text.split("|").map(cards);
    return { hand, deck, discards, top: [], table: [], owned: [...hand, ...deck, ...discards], debt: 0 };
  });
  return given(harbour, { players: seats.length }, { state: (state) => ({ ...state, players }) });
}

test("a purchase lays down the treasures, and the last one ends the turn", () => {
  table("shell pearl shell raft | raft raft raft raft raft", "shell")
    .when(buy("trawler"))
    .thenRefused("not-an-option")
    .when(buy("pearl"))
    .thenState({ market: { pearl: 29 }, flow: { seat: 1 }, players: [{ hand: Array(5).fill("raft"), table: [] }, {}] });
});

test("a second buy spends what is left, and no action follows a purchase", () => {
  table("fishwife trawler amber", "shell")
    .when(play("fishwife"))
    .when(play("trawler"))
    .thenRefused("no-actions")
    .when(buy("pearl"))
    .thenState({ left: { coins: 2, buys: 1 } })
    .when(play("trawler"))
    .thenRefused("wrong-phase");
});

test("a short deck is drawn before the discards that are shuffled under it", () => {
  table("trawler | amber | pearl pearl pearl", "shell")
    .when(play("trawler"))
    .thenState({ players: [{ hand: cards("amber pearl pearl"), deck: ["pearl"], discards: [] }, {}] });
});

test("a captain's pirate attacks twice, and each rival in turn may block each attack", () => {
  const five = "shell shell shell raft raft";
  table("captain pirate", `breakwater ${five}`, five)
    .when(play("captain"))
    .when(choose("order", "pirate"))
    .when({ type: "block", show: true }, 1)
    .when(choose("jettison", "raft"), 2)
    .thenRefused("wrong-count")
    .when(choose("jettison", "raft raft"), 2)
    .when({ type: "block", show: false }, 1)
    .when(choose("jettison", "raft raft shell"), 1)
    .thenState({ left: { coins: 4 }, flow: { pending: [] } });
});

test("a rival whose breakwater is not in hand is still asked, so that the hand stays secret", () => {
  const scenario = table("siren", "shell | breakwater").when(play("siren"));
  expect(scenario.match.legal(1)).toEqual([{ type: "block", show: false }]);
  scenario.when({ type: "block", show: false }).thenState({ players: [{}, { discards: ["wreck"] }] });
});

test("a captain's captain plays two cards twice each", () => {
  table("captain captain fishwife tavern", "shell")
    .when(play("captain"))
    .when(choose("order", "captain"))
    .when(choose("order", "fishwife"))
    .when(choose("order", "tavern"))
    .thenState({ left: { actions: 4, buys: 3, coins: 4 } });
});

test("a sieve draws as many as it discards", () => {
  table("sieve raft raft shell | amber pearl shell", "shell")
    .when(play("sieve"))
    .when(choose("sift", "raft raft"))
    .thenState({ players: [{ hand: cards("shell amber pearl") }, {}], left: { actions: 1 } });
});

test("a spyglass orders the top of the deck, which its owner alone goes on seeing", () => {
  const { match } = table("spyglass | raft pearl amber shell", "shell")
    .when(play("spyglass"))
    .when(choose("reorder", "amber pearl raft"));
  expect(match.view(0).players[0]).toMatchObject({ hand: ["amber"], top: cards("pearl raft"), deck: [null] });
  expect(match.view(1).players[0]).toMatchObject({ hand: [null], top: [null, null] });
});

test("at a bonfire nothing burns until all have chosen", () => {
  table("bonfire raft", "wreck shell")
    .when(play("bonfire"))
    .when(choose("burn", "wreck"), 1)
    .thenState({ players: [{}, { owned: cards("wreck shell") }] })
    .when(choose("burn", ""), 0)
    .thenState({ players: [{ hand: ["raft"] }, { owned: ["shell"] }] });
});

test("a shipwright gains a card for up to $3 more, and a ferry for up to $5", () => {
  const gain = (card) => ({ type: "take", card });
  const refitted = table("shipwright amber", "shell").when(play("shipwright")).when({ type: "refit", card: "amber" });
  refitted.when(gain("galleon")).thenState({ players: [{ owned: cards("shipwright galleon") }, {}] });
  table("ferry", "shell").when(play("ferry")).when(gain("sloop")).thenRefused("not-an-option").when(gain("trawler"));
});

test("a chandler gives cards or coins", () => {
  const stocked = (choice) =>
    table("chandler | raft raft", "shell").when(play("chandler")).when({ type: "stock", with: choice });
  stocked("cards").thenState({ players: [{ hand: cards("raft raft") }, {}], left: { actions: 1, coins: 0 } });
  stocked("coins").thenState({ left: { actions: 1, buys: 2, coins: 2 } });
});

test("the round of the last galleon is played out, and debts count against the ships", () => {
  const { state } = table("lender amber amber", "sloop raft");
  given(harbour, {}, { state: { ...state, market: { ...state.market, galleon: 1 } } })
    .when(play("lender"))
    .when({ type: "borrow", coins: 2 })
    .when(buy("galleon"))
    .thenOutcome(undefined)
    .when({ type: "end" })
    .thenOutcome({ winners: [0], scores: [5, 4] });
});

test("money beats chance every time", async () => {
  const { bots } = await runArena(harbour, {
    bots: { money: harbour.bots.money, random: randomBot },
    games: 10,
    seed: "1",
  });
  expect(bots.find(({ name }) => name === "money").wins).toBe(10);
});
