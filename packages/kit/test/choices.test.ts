import fc from "fast-check";
import { startMatch, z } from "turnlog";
import { amount, orderOf, rules, Seat, setOf } from "turnlog/kit";
import { describe, expect, test } from "vitest";
import { choosing, toy } from "./support/toy.ts";

const range = (length) => Array.from({ length }, (_, index) => index);
const sum = (items) => items.reduce((total, item) => total + item, 0);
const picking = (field, option, more) =>
  choosing({ fields: { pick: field }, options: () => ({ pick: option }), ...more });
const listed = (match) => match.legal(0).map(({ pick }) => pick);
const send = (match, pick) => match.fork().play(0, { type: "choose", pick });
const no = { code: "no", message: "No." };

test("legal lists each set or order that is accepted once, and nothing else", () => {
  const lists = (length) =>
    length === 0 ? [[]] : lists(length - 1).flatMap((list) => range(3).map((n) => [...list, n]));
  const everyList = range(5).flatMap(lists);
  const option = fc.record({ from: fc.array(fc.nat(2), { maxLength: 4 }), min: fc.nat(3), max: fc.nat(4) });
  const agrees = (kind, bounds) => {
    const match = picking(kind(z.int()), bounds, { refuse: (_, { pick }) => (sum(pick) === 2 ? no : undefined) });
    const accepted = everyList.flatMap((list) => send(match, list).step?.command.pick.join() ?? []);
    expect(listed(match).map(String).sort()).toEqual([...new Set(accepted)].sort());
  };
  fc.assert(fc.property(fc.constantFrom(setOf, orderOf), option, agrees), { seed: 1, numRuns: 40 });
});

test("a playout that draws one command finds each where legal lists it", () => {
  const bounds = fc.record({ from: fc.array(fc.nat(2), { maxLength: 4 }), min: fc.nat(3), max: fc.nat(4) });
  const agrees = (kind, items, one, max, limit) => {
    const game = toy((g) => ({
      choose: g.command("choose", {
        fields: { one: z.int(), items: kind(z.int()), size: amount() },
        options: () => ({ one, items, size: { min: 1, max } }),
        limit,
        effect() {},
      }),
      wait: g.command("wait", { effect() {} }),
    }));
    const { state } = startMatch(game);
    const lazy = game.legal.lazily(state, 0);
    expect(range(lazy.length).map((index) => lazy.at(index))).toEqual(game.legal(state, 0));
  };
  const [kind, one] = [fc.constantFrom(setOf, orderOf), fc.array(fc.nat(2), { maxLength: 3 })];
  fc.assert(fc.property(kind, bounds, one, fc.nat(3), fc.constantFrom(6, 500), agrees), { seed: 1, numRuns: 60 });
});

test.each([
  ["one", z.int(), [1, 2], 3, "not-an-option"],
  ["a set", setOf(z.int()), { from: [1, 2], count: 2 }, [1], "wrong-count"],
  ["a set", setOf(z.int()), { from: [1, 2], count: 2 }, [1, 1], "not-an-option"],
  ["an amount", amount(), { min: 1, max: 9 }, 10, "out-of-range"],
])("in picking %s, a wrong answer is refused by its code", (_, field, option, pick, code) => {
  expect(send(picking(field, option), pick).refusal.code).toBe(code);
});

test("options of the wrong shape say what the field needs", () => {
  expect(() => picking(setOf(z.int()), [1, 2]).legal(0)).toThrow(
    'give { from, min?, max?, count? } for the field "pick"',
  );
});

test("whole answers may depend on each other, in any order of keys and items", () => {
  const options = () => [
    { pick: [2, 1], to: { y: 1, x: 0 } },
    { to: { y: 1, x: 0 }, pick: [1, 2] },
  ];
  const match = choosing({ fields: { to: z.object({ x: z.int(), y: z.int() }), pick: setOf(z.int()) }, options });
  const answer = { type: "choose", to: { x: 0, y: 1 }, pick: [1, 2] };
  expect(match.game.offers(match.view(0), 0)).toEqual([{ type: "choose", fields: undefined, answers: [answer] }]);
  expect(match.play(0, { ...answer, pick: [1] }).refusal.code).toBe("not-an-option");
  expect(match.play(0, { ...answer, pick: [2, 1] }).ok).toBe(true);
});

test("offers describe each field, to the seat that is asked", () => {
  const match = picking(setOf(z.int()), { from: [10, 9, 9], min: 1 }, { prompt: "Pick" });
  const fields = { pick: { kind: "set", from: [9, 9, 10], min: 1, max: 3 } };
  expect([0, 1].map((seat) => match.game.offers(match.view(seat), seat))).toEqual([
    [{ type: "choose", prompt: "Pick", fields }],
    [],
  ]);
});

describe("a choice that is too large to list", () => {
  const FORTY = { from: range(40) };
  const only = (isAllowed) => ({ refuse: (_, { pick }) => (isAllowed(pick) ? undefined : no) });

  test("gives examples from both ends, whatever the order of its options, and accepts the rest", () => {
    const match = picking(setOf(z.int()), FORTY);
    expect([listed(match).length, ...listed(match).slice(0, 2)]).toEqual([64, [], range(40)]);
    expect(listed(picking(setOf(z.int()), { from: range(40).reverse() }))).toEqual(listed(match));
    expect(send(match, [39, 3, 17]).step.command.pick).toEqual([3, 17, 39]);
  });

  test("finds the small answers that refuse allows, though they are 38 in a million million", () => {
    const runs = listed(
      picking(
        setOf(z.int()),
        FORTY,
        only((pick) => pick.length === 3 && pick[2] - pick[0] === 2),
      ),
    );
    expect(runs.map(([first]) => first).sort((a, b) => a - b)).toEqual(range(38));
  });

  test("says so when it cannot tell, and then takes the author's examples", () => {
    const isEvens = (pick) => pick.length === 20 && pick.every((item) => item % 2 === 0);
    const evens = range(20).map((half) => 2 * half);
    expect(() => listed(picking(setOf(z.int()), FORTY, only(isEvens)))).toThrow("give it examples");
    const examples = () => [{ pick: evens.toReversed() }, { pick: evens.map((item) => item + 40) }, { pick: [1] }];
    expect(listed(picking(setOf(z.int()), FORTY, { ...only(isEvens), examples }))).toEqual([evens]);
  });
});

test("a question of yes or no needs no options, and its prompt may tell its arguments", () => {
  const game = toy((g) => {
    const buy = g.decision("buy", {
      args: { price: z.int() },
      fields: { accept: z.boolean() },
      prompt: ({ flow }, player, { price }) => `Seat ${player}, pay seat ${flow.seat} ${price}?`,
      effect() {},
    });
    return { buy, sell: g.command("sell", { effect: (ctx) => ctx.ask(buy, 2, { price: 7 }) }) };
  });
  const match = startMatch(game);
  match.play(0, { type: "sell" });
  const view = match.view(2);
  expect(match.legal(2).map((answer) => game.describeCommand(answer, view))).toEqual(["accept: no", "accept: yes"]);
  expect(game.offers(view, 2)[0].prompt).toBe("Seat 2, pay seat 0 7?");
});

test("a learner has one action for each seat that a field may name", () => {
  const { game, setup } = picking(Seat, [1, 2]);
  expect(game.actionSpace(setup).map(({ pick }) => pick)).toEqual([0, 1, 2]);
});

test("a Seat with a description is still a seat", () => {
  const g = rules({ state: {} });
  const rob = g.command("rob", {
    fields: { victim: Seat.describe("victim") },
    options: () => ({ victim: [1] }),
    effect() {},
  });
  const game = g.game({ name: "robbers", rulesVersion: 1, players: 2, start: () => ({}), parts: { rob } });
  expect(game.offers(startMatch(game).view(0), 0)).toMatchObject([{ seatFields: ["victim"] }]);
  expect(game.actionSpace({})).toHaveLength(2);
});
