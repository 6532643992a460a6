import { imaginerOf } from "@turnlog/engine/internal";
import omens from "@turnlog/fixtures/omens";
import { createRandom, startMatch, z } from "turnlog";
import { checkGame } from "turnlog/check";
import { hearts } from "turnlog/games";
import { perSeat, rules, Seat, secret } from "turnlog/kit";
import { describe, expect, test } from "vitest";
import { DECK, rows } from "./support/rows.ts";

const imagined = (match, seat, count) => {
  const random = createRandom("worlds");
  return Array.from({ length: count }, () => match.game.imagine(match.view(seat), seat, random));
};

/** A match of Omens in which seat 0 has cast a spell. */
function casting(card) {
  for (let seed = 0; ; seed++) {
    const match = startMatch(omens, { seed: String(seed) });
    if (match.play(0, { type: "cast", card }).ok) return match;
  }
}

test("a search, which prepares its deals once, gets the worlds that imagine gives, each a state of its own", () => {
  const match = startMatch(hearts, { seed: "1" });
  while (match.stepCount < 30) match.play(match.active[0], match.legal(match.active[0])[0]);
  const [imagine, random] = [imaginerOf(hearts, match.view(0), 0), createRandom("worlds")];
  const worlds = Array.from({ length: 10 }, () => imagine(random));
  expect(worlds).toEqual(imagined(match, 0, 10));
  expect(worlds[0].voids).not.toBe(worlds[1].voids);
  expect(imaginerOf({ ...hearts, imagine: () => ({ own: true }) }, match.view(0), 0)(random)).toEqual({ own: true });
});

test("a hidden place is shown to its owner, to the seats that a field names, or to all", () => {
  const die = secret(z.int());
  const state = {
    own: perSeat(z.tuple([z.string(), die.hidden("owner")])),
    lent: z.record(z.string(), z.object({ to: z.array(Seat), die: die.hidden("to").optional() })),
    cup: z.discriminatedUnion("is", [z.object({ is: z.literal("full"), up: z.boolean(), die: die.hidden("up") })]),
  };
  const g = rules({ state });
  const parts = {
    dice: g.pool(die, { guess: (_, { zone }) => zone.length }),
    wait: g.command("wait", { effect() {} }),
  };
  const first = {
    own: [
      ["a", 1],
      ["b", 2],
    ],
    lent: { x: { to: [1], die: 5 }, y: { to: [] } },
    cup: { is: "full", up: true, die: 6 },
  };
  const match = startMatch(g.game({ name: "dice", rulesVersion: 1, players: 2, start: () => first, parts }));
  expect(match.view(1)).toMatchObject({
    ...first,
    own: [
      ["a", null],
      ["b", 2],
    ],
  });
  expect(match.view("public")).toMatchObject({
    own: [
      ["a", null],
      ["b", null],
    ],
    lent: { x: { die: null } },
    cup: { die: 6 },
  });
  expect(match.view("all")).toEqual(match.state);
  expect(imagined(match, 0, 1)[0]).toMatchObject({
    own: [
      ["a", 1],
      ["b", "own".length],
    ],
    lent: { x: { die: "die".length } },
  });
});

test("cards in a question's arguments are hidden in the state and in the event alike", () => {
  const match = casting("augury");
  const argsSeenBy = (seat) => [
    match.view(seat).flow.pending.at(-1).args.cards,
    omens.viewEvent(match.steps[0].events.at(-1), seat).push.at(-1).args.cards,
  ];
  expect(argsSeenBy(0)).toEqual(Array(2).fill(match.stateAt(0).pile.slice(0, 3)));
  expect(argsSeenBy(1)).toEqual(Array(2).fill([null, null, null]));
});

test("a sealed answer is seen by its seat alone, and others imagine one that it could have given", () => {
  const match = casting("auction");
  match.play(2, { type: "bid", gold: 777 });
  const answerIn = ({ flow }) => flow.pending.at(-1).answers[0].answer;
  expect([2, 1, "public"].map((viewer) => answerIn(match.view(viewer)))).toEqual([{ gold: 777 }, null, null]);
  const guesses = imagined(match, 1, 20).map((state) => answerIn(state).gold);
  expect(new Set(guesses).size).toBeGreaterThan(5);
  expect(guesses.every((gold) => gold >= 0 && gold <= 1e6)).toBe(true);
});

test("the fields that show a secret to all are the game's reveals", () => {
  expect([omens.reveals, rows().reveals]).toEqual([
    ["lost.type", "lost.cards"],
    ["ended.type", "ended.rows"],
  ]);
});

describe("a memory, with allows", () => {
  const match = startMatch(rows(), { seed: "1" });
  const known = match.state.rows[1][1];
  match.play(0, { type: "peek", place: 4 });
  match.play(1, { type: "swap", index: 1 });

  test("keeps a card that was seen where it has gone, for that seat alone", () => {
    expect(new Set(imagined(match, 0, 50).map(({ rows }) => rows[0][1]))).toEqual(new Set([known]));
    expect(new Set(imagined(match, 1, 50).map(({ rows }) => rows[0][1])).size).toBe(4);
    expect(match.view(1).known[0]).toEqual(Array(6).fill(null));
  });

  test("leaves the other cards as likely as they are", () => {
    const worlds = imagined(match, 0, 2100);
    for (const place of [0, 5]) {
      const twins = worlds.filter(({ rows }) => rows.flat()[place] === known).length;
      // One of the seven other cards is its twin. Three standard errors are 48.
      expect(Math.abs(twins - worlds.length / (DECK.length - 1))).toBeLessThan(48);
    }
  });
});

describe("check", () => {
  const lawBrokenBy = (game) =>
    checkGame(game, { seed: "1", runs: 20 }).then(
      () => undefined,
      (error) => error.law ?? error,
    );

  test.each([omens, rows()])("passes $name", async (game) => expect(await lawBrokenBy(game)).toBeUndefined());

  test("passes a card that is gained in the open into a hidden place, since its pool tells of it", async () => {
    const coin = secret(z.int());
    const g = rules({ state: { purse: z.array(coin.hidden()), minted: z.int() } });
    const coins = g.pool(coin, { contents: ({ minted }) => Array.from({ length: minted }, (_, number) => number) });
    const gained = g.event("gained", {
      fields: { coin: coin.open },
      reduce(s, e) {
        s.minted = s.purse.push(e.coin);
      },
    });
    const mint = g.command("mint", {
      effect: (ctx) =>
        ctx.state.minted < 3 ? ctx.emit(gained, { coin: ctx.state.minted }) : ctx.end({ winners: [0] }),
    });
    const start = () => ({ purse: [], minted: 0 });
    const game = g.game({ name: "mint", rulesVersion: 1, players: 1, start, parts: { coins, gained, mint } });
    expect(await lawBrokenBy(game)).toBeUndefined();
  });

  test("passes a payment that is shown to whoever sees the purse, and to nobody else", async () => {
    const cash = secret(z.int());
    const paying = (shown) => {
      const g = rules({ state: { purses: perSeat(cash.hidden("owner")) } });
      const purses = g.pool(cash, { guess: (_, __, random) => random.int(10, 20) });
      const paid = g.event("paid", {
        fields: { to: Seat, coins: shown },
        reduce(s, e) {
          s.purses[e.to] += e.coins;
        },
      });
      function effect(ctx) {
        ctx.emit(paid, { to: 1, coins: ctx.random.int(1, 6) });
        ctx.end({ winners: [1] });
      }
      const parts = { purses, paid, pay: g.command("pay", { effect }) };
      return g.game({ name: "purses", rulesVersion: 1, players: 2, start: () => ({ purses: [10, 10] }), parts });
    };
    expect(await lawBrokenBy(paying(cash.hidden("to")))).toBeUndefined();
    await expect(checkGame(paying(cash.open), { seed: "1" })).rejects.toThrow(/"coins" shows \d to everyone/);
  });

  test.each([
    ["open peek", "step-invariant: the event peeked shows no secret that the state hides"],
    ["wrong viewer", "step-invariant: the event peeked shows no secret that the state hides"],
    ["reads memory", "step-invariant: no rule reads a memory"],
    ["stale memory", "invariant: `allows` admits the real deal"],
    ["short pool", "invariant: every secret comes from its pool"],
  ])("finds the flaw %s", async (flaw, law) => expect(String(await lawBrokenBy(rows(flaw)))).toContain(law));
});

test("showing one card excuses what follows from it, and no other secret", async () => {
  const checking = (noteOf) => {
    const card = secret(z.int().min(1).max(4));
    const g = rules({ state: { deck: z.array(card.hidden()) } });
    const shown = g.event("shown", { fields: { card: card.named, note: z.int() } });
    const show = g.command("show", {
      effect({ state, emit, end }) {
        emit(shown, { card: state.deck[0], note: noteOf(state.deck) });
        end({ winners: [] });
      },
    });
    const parts = { shown, show, cards: g.pool(card, { contents: () => [1, 2, 3, 4] }) };
    const start = (_, random) => ({ deck: random.shuffle([1, 2, 3, 4]) });
    return checkGame(g.game({ name: "top", rulesVersion: 1, players: 2, start, parts }), { seed: "1", runs: 30 });
  };
  await expect(checking(([top]) => 2 * top)).resolves.toBeDefined();
  await expect(checking(([, next]) => next)).rejects.toThrow('"shown.note"');
});
