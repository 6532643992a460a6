import skirmish from "@turnlog/fixtures/skirmish";
import { createRandom, sceneOf, startMatch, z } from "turnlog";
import { memory, perSeat, rules, Seat, secret } from "turnlog/kit";
import { expect, test } from "vitest";

const tableOf = ({ game, state }, viewer) => sceneOf(game, state, viewer);
/** Each row as "area: title", with its cards. */
const rowsOf = ({ areas, hands }) =>
  Object.fromEntries(hands.map(({ area, title, cards }) => [`${areas[area].title ?? "shared"}: ${title}`, cards]));

/** A match whose state is given, with one command. */
function laidOut(state, start, { pools = () => ({}), command = {} } = {}) {
  const g = rules({ state });
  const parts = { ...pools(g), go: g.command("go", { effect() {}, ...command }) };
  return startMatch(g.game({ name: "laid-out", rulesVersion: 1, players: 2, start: () => start, parts }), {
    seed: "1",
  });
}

test("each seat has an area, the viewer's nearest, with hidden cards face down and a long pile as a count", () => {
  const match = startMatch(skirmish, { seed: "1" });
  const table = tableOf(match, 1);
  expect(table.areas.map(({ title }) => title)).toEqual(["Seat 2", "Seat 0", undefined, "Seat 1 (you)"]);
  expect(table.areas[0].counters).toEqual([{ label: "Hit points", value: "15" }]);
  const rows = rowsOf(table);
  expect(Object.keys(rows).at(-1)).toBe("Seat 1 (you): Hand");
  expect(rows["Seat 0: Hand"]).toEqual([{}, {}, {}, {}]);
  expect(rows["shared: Deck"]).toEqual([{ count: 15 }]);
  expect(rows["shared: Discard pile"]).toEqual([{ empty: true }]);
  expect(Object.values(rows).flat()).toContainEqual(
    expect.objectContaining({
      text: "Stone golem",
      description: "Deals 2 damage each turn.",
      badge: "2",
      picture: "rock-golem",
    }),
  );
});

test("a card is picked only in the zone that the command takes it from, whatever copies lie elsewhere", () => {
  const random = createRandom("table");
  const wanted = { Hand: ["summon", "discardDown"], Market: ["recruit"] };
  for (const seed of ["1", "2", "3"]) {
    for (const match = startMatch(skirmish, { seed }); !match.outcome; ) {
      const [seat] = match.active;
      const types = new Set(match.legal(seat).map(({ type }) => type));
      for (const [row, cards] of Object.entries(rowsOf(tableOf(match, seat)))) {
        const due = (wanted[/^(?:shared|.*\(you\)): (.*)/.exec(row)?.[1]] ?? []).filter((type) => types.has(type));
        for (const { choiceFor = [] } of cards) expect(choiceFor, row).toEqual(due);
      }
      match.play(seat, random.pick(match.legal(seat)));
    }
  }
});

test("a numbered card is not taken for an amount, nor for another field's number", () => {
  const Card = z.int().min(0).max(9);
  const card = secret(Card);
  const handWith = (fields, options) =>
    tableOf(laidOut({ hand: z.array(card.open) }, { hand: [1, 0] }, { command: { fields, options } }), 0).hands[0]
      .cards;
  expect(handWith({ index: z.int() }, (s) => ({ index: [...s.hand.keys()] }))[0].choice).toBeUndefined();
  expect(handWith({ card: Card, at: Seat }, (s) => ({ card: s.hand, at: [0, 1] }))[0].choice).toEqual({ card: 1 });
});

test("supplies, columns, single cards, hidden numbers and plain data are all shown, and memories are not", () => {
  const Card = z.enum(["ace", "twoPair"]);
  const [card, money] = [secret(Card), secret(z.int().max(99))];
  const state = {
    supply: z.record(Card, z.int()),
    columns: z.array(z.array(card.open)),
    trump: card.open.nullable(),
    gold: perSeat(money.hidden("owner")),
    seen: perSeat(memory(z.int(), 0)),
    roads: z.array(z.object({ fromTown: z.string(), isPaved: z.boolean() })),
  };
  const start = {
    supply: { ace: 3, twoPair: 0 },
    columns: [["twoPair"], Array(11).fill("ace")],
    trump: null,
    gold: [5, 6],
    seen: [1, 2],
    roads: [{ fromTown: "Ur", isPaved: true }],
  };
  const pools = (g) => ({ cards: g.pool(card, { contents: () => [] }), coins: g.pool(money, { guess: () => 0 }) });
  const table = tableOf(laidOut(state, start, { pools }), 1);
  expect(rowsOf(table)).toMatchObject({
    "shared: Supply": [
      { text: "Ace", count: 3 },
      { text: "Two pair", count: 0 },
    ],
    "shared: Columns 1": [{ text: "Two pair" }],
    "shared: Columns 2": [{ text: "Ace", count: 11 }],
    "shared: Trump": [{ empty: true }],
  });
  expect(table.areas.flatMap(({ counters }) => counters)).toEqual(
    ["?", "6"].map((value) => ({ label: "Gold", value })),
  );
  expect(JSON.stringify(table.panels)).toMatch(/from town Ur, is paved yes.*Ace, Ace/);
});

test("names read as words, cards by their looks, and seats by their names", () => {
  const card = secret(z.enum(["c1"]));
  const pools = (g) => ({ cards: g.pool(card, { contents: () => [], look: () => ({ name: "Fireball" }) }) });
  const command = { fields: { spellCard: card.schema, at: Seat }, options: () => ({ spellCard: ["c1"], at: [1] }) };
  const match = laidOut({}, {}, { pools, command });
  expect(match.game.describeCommand(match.legal(0)[0], match.view(0))).toBe("go: spell card Fireball; at Seat 1");
  expect(skirmish.describeCommand({ type: "holdBack" }, {})).toBe("hold back");
});

test("where no event has a text, each is spelt out after its seat", () => {
  const g = rules({ state: {} });
  const sold = g.event("sold", { fields: { card: z.string(), player: Seat } });
  const rang = g.event("bellRang", { fields: { times: z.int() } });
  const parts = { sold, rang, go: g.command("go", { effect() {} }) };
  const game = g.game({ name: "plain", rulesVersion: 1, players: 2, start: () => ({}), parts });
  const events = [
    { type: "sold", card: "paperLantern", player: 1 },
    { type: "bellRang", times: 2 },
  ];
  expect(events.map((event) => game.describe(event, {}))).toEqual(["Seat 1 sold paper lantern.", "Bell rang 2."]);
});
