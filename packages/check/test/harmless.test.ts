import { z } from "turnlog";
import { checkGame } from "turnlog/check";
import { amount, perSeat, rules, Seat, secret, setOf } from "turnlog/kit";
import { expect, test } from "vitest";

// Each event here tells of a choice that no view keeps. Only some of them give a secret away.

const Card = z.int().min(1).max(12);
const card = secret(Card);
const DECK = Array.from({ length: 12 }, (_, index) => index + 1);

/** Each of three seats acts once. `define` gives the parts, with `act` among them. */
function table(define) {
  const g = rules({ state: { deck: z.array(card.hidden()), hands: perSeat(z.array(card.hidden("owner"))) } });
  const pass = (ctx) => (ctx.state.flow.turn === 3 ? ctx.end({ winners: [] }) : ctx.nextTurn());
  function start(_, random) {
    const deck = random.shuffle(DECK);
    return { hands: [0, 1, 2].map(() => deck.splice(0, 2)), deck };
  }
  const parts = { cards: g.pool(card, { contents: () => DECK }), ...define(g, pass) };
  return g.game({ name: "table", rulesVersion: 1, players: 3, start, parts });
}

function telling({ fields, reduce, choice, options, data = (_, command) => command }) {
  return table((g, pass) => {
    const told = g.event("told", { fields: { player: Seat, ...fields }, reduce });
    function effect(ctx, command) {
      ctx.emit(told, { player: ctx.player, ...data(ctx, command) });
      pass(ctx);
    }
    return { told, act: g.command("act", { fields: choice, options, effect }) };
  });
}

const verdictOn = (game) =>
  checkGame(game, { seed: "1", runs: 10, shrinkTimeMs: 100 }).then(
    () => "passes",
    ({ failure }) => `breaks ${failure.law}`,
  );

const cut = { fields: { at: z.int() }, reduce: ({ deck }, { at }) => void deck.push(...deck.splice(0, at)) };
const swap = {
  fields: { old: z.array(card.hidden("player")), count: z.int() },
  reduce({ deck, hands }, { player, old }) {
    hands[player] = [...hands[player].filter((held) => !old.includes(held)), ...deck.splice(0, old.length, ...old)];
  },
  choice: { old: setOf(Card) },
  options: ({ hands }, player) => ({ old: { from: hands[player] } }),
};
const gift = {
  fields: { card: z.int() },
  reduce({ hands }, { player, card }) {
    const next = (player + 1) % 3;
    hands[player] = hands[player].filter((held) => held !== card);
    hands[next] = [...hands[next], card].sort();
  },
  choice: { card: Card },
  options: ({ hands }, player) => ({ card: hands[player] }),
};

test.each([
  ["where a seat cuts the deck", "passes", { ...cut, choice: { at: z.int() }, options: () => ({ at: [1, 2, 3] }) }],
  ["where a die cuts the deck", "passes", { ...cut, data: ({ random }) => ({ at: random.int(1, 3) }) }],
  ["how many cards are swapped", "passes", { ...swap, data: (_, { old }) => ({ old, count: old.length }) }],
  [
    "how many of them are odd",
    "breaks secrecy",
    { ...swap, data: (_, { old }) => ({ old, count: old.filter((one) => one % 2).length }) },
  ],
  ["which card goes into a sorted hand", "breaks secrecy", gift],
])("an event that tells %s %s", async (_, verdict, definition) => {
  expect(await verdictOn(telling(definition))).toBe(verdict);
  expect(await verdictOn({ ...telling(definition), imagine: undefined })).toBe(verdict);
});

function sealed(tell) {
  return table((g, pass) => {
    const told = g.event("told", { fields: { numbers: z.array(z.int()) } });
    const bid = g.simultaneous("bid", {
      fields: { gold: amount() },
      options: () => ({ gold: { min: 0, max: 5 } }),
      effect(ctx, bids) {
        ctx.emit(told, { numbers: tell(ctx.state, bids) });
        pass(ctx);
      },
    });
    return { told, bid, act: g.command("act", { effect: (ctx) => ctx.ask(bid, ctx.around()) }) };
  });
}

test("an event that tells sealed answers once all are in has its own law, unless it tells a card too", async () => {
  const bids = sealed((_, answers) => answers.map(({ gold }) => gold));
  expect(await verdictOn(bids)).toBe("breaks opened-answers");
  const more = sealed(({ deck }, answers) => [...answers.map(({ gold }) => gold), deck[0]]);
  expect(await verdictOn(more)).toBe("breaks secrecy");
});

test("a reaction that only the holder of a card is asked for fails, unless it is in reveals", async () => {
  const holds = ({ hands }, player) => hands[player].some((held) => held > 8);
  const attack = (reaction) =>
    table((g, pass) => {
      const react = g.decision("react", { fields: { block: z.boolean() }, effect() {}, ...reaction });
      const end = g.task("end", { effect: pass });
      function effect(ctx) {
        ctx.ask(react, ctx.around().slice(1));
        ctx.later(end);
      }
      return { react, end, act: g.command("act", { effect }) };
    });
  const telltale = attack({ when: holds });
  expect(await verdictOn(telltale)).toBe("breaks who-is-asked");
  expect(await verdictOn({ ...telltale, reveals: ["flow.pending"] })).toBe("passes");
  const options = (state, player) => ({ block: holds(state, player) ? [false, true] : [false] });
  expect(await verdictOn(attack({ options }))).toBe("passes");
});
