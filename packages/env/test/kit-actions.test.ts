import { canonicalJson } from "@turnlog/base";
import { createRandom, startMatch, z } from "turnlog";
import { checkGame } from "turnlog/check";
import { BatchEnv } from "turnlog/env";
import { amount, orderOf, rules, setOf } from "turnlog/kit";
import { describe, expect, test } from "vitest";
import { anyAllowed } from "./support.ts";

const NO = { code: "no", message: "No." };
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const upTo = (count) => Array.from({ length: count }, (_, index) => index);
const Card = z.enum(["a", "b", "c", "d"]);

/** A game of one command, which ends it. */
function asking(definition, members = {}) {
  const g = rules({ state: {} });
  const answer = g.command("answer", { limit: 100_000, ...definition, effect: (ctx) => ctx.end({ winners: [0] }) });
  return g.game({ name: "asking", rulesVersion: 1, players: 1, start: () => ({}), parts: { answer }, ...members });
}

const QUESTIONS = {
  "a set with duplicates": {
    fields: { cards: setOf(Card) },
    options: () => ({ cards: { from: ["b", "a", "b", "c"], min: 1, max: 3 } }),
  },
  "an order that refuse narrows": {
    fields: { cards: orderOf(Card) },
    options: () => ({ cards: { from: ["a", "b", "c", "c"] } }),
    refuse: (_, { cards }) => (cards.at(-1) === "a" ? undefined : NO),
  },
  "a set of numbers with one sum": {
    fields: { dice: setOf(z.int()) },
    options: () => ({ dice: { from: [1, 2, 3, 9, 10, 12, -2] } }),
    refuse: (_, { dice }) => (sum(dice) === 12 ? undefined : NO),
  },
  "an amount on both sides of zero": {
    fields: { bid: amount() },
    options: () => ({ bid: { min: -120, max: 1050 } }),
    refuse: (_, { bid }) => (bid % 35 === 0 ? undefined : NO),
  },
  "an amount that is small": { fields: { bid: amount() }, options: () => ({ bid: { min: 1, max: 12 } }) },
  "a first field that only the last rules out": {
    fields: { card: Card, pay: setOf(Card), tip: amount() },
    options: () => ({ card: ["a", "b", "c"], pay: { from: ["a", "b"] }, tip: { min: 0, max: 11 } }),
    refuse: (_, { card, pay, tip }) => (pay.includes(card) && tip > 9 ? undefined : NO),
  },
  "texts and numbers that the schema does not list": {
    fields: { word: z.string(), cell: z.int(), part: z.number() },
    options: () => ({ word: upTo(12).map((n) => `w${n}`), cell: [1, 11, 110], part: [0.5, 2] }),
  },
  "whole answers": {
    fields: { to: z.string().optional(), cards: setOf(z.string()) },
    options: () => [
      { to: "x", cards: ["q", "p"] },
      { to: "x", cards: ["p"] },
      { cards: [] },
      { to: "y", cards: ["r"] },
    ],
    refuse: (_, { to }) => (to === "y" ? NO : undefined),
  },
};

describe.each(Object.entries(QUESTIONS))("%s", (_, definition) => {
  const game = asking(definition);

  test("the allowed actions lead to every legal command, to no other, and never to a dead end", () => {
    const match = startMatch(game);
    const space = game.actionSpace({});
    const reach = (taken) => {
      const next = space.next(match.state, 0, taken);
      if (!Array.isArray(next)) return [canonicalJson(next)];
      expect(next).not.toEqual([]);
      return next.flatMap((action) => reach([...taken, action]));
    };
    expect(new Set(reach([]))).toEqual(new Set(match.legal(0).map(canonicalJson)));
  });

  test("they keep the laws of actions that are written by hand", async () => {
    const actionSpace = () => ({ ...game.actionSpace({}) });
    expect((await checkGame({ ...game, actionSpace }, { seed: "1", runs: 2 })).coverage.finished).toBe(2);
  });
});

test("answers that are few take one action each", () => {
  const game = asking({ fields: { card: Card, up: z.boolean() }, options: () => ({ card: ["b"], up: [true] }) });
  expect(game.actionSpace({})).toHaveLength(8);
  expect(game.actionSpace({})[3]).toEqual({ type: "answer", card: "b", up: true });
});

test("a game's own actionSpace stands", () => {
  expect(asking({}, { actionSpace: () => "own" }).actionSpace()).toBe("own");
});

test("an action that leaves no choice is taken at once, and the observation shows those taken", async () => {
  const definition = {
    fields: { cards: orderOf(Card) },
    options: () => ({ cards: { from: ["a", "b", "c"], count: 3 } }),
  };
  const env = new BatchEnv(asking(definition, { observe: () => [7] }));
  expect(env.actionNames).toEqual([...Card.options.map((card) => `answer cards: "${card}"`), "answer cards: done"]);
  await env.reset();
  const { observations, masks } = await env.step([2]);
  expect([...observations]).toEqual([7, 0, 0, 1.5, 0, 0]);
  expect([...masks]).toEqual([1, 1, 0, 0, 0]);
  expect((await env.step([0])).terminated[0]).toBe(1);
  expect(env.episode(0, "finished").match.step(1).command.cards).toEqual(["c", "a", "b"]);
});

test.for([
  [
    "a billion amounts",
    {
      fields: { bid: amount() },
      options: () => ({ bid: { min: 0, max: 1e9 } }),
      refuse: (_, { bid }) => (bid % 50 ? NO : undefined),
    },
  ],
  [
    "forty cards of which only large sets will do",
    {
      fields: { cards: setOf(z.int().min(0).max(39)) },
      options: () => ({ cards: { from: upTo(40) } }),
      refuse: (_, { cards }) => (sum(cards) < 600 ? NO : undefined),
    },
  ],
])("among %s a masked agent is never refused", async ([, definition]) => {
  const env = new BatchEnv(asking({ ...definition, limit: 4 }, { observe: () => [0] }), {
    illegal: "throw",
    autoReset: "never",
  });
  const random = createRandom("1");
  let batch = await env.reset();
  while (batch.ended.length === 0) batch = await env.step(anyAllowed(env, batch, random));
  expect(env.episode().match.outcome).toEqual({ winners: [0] });
});

test("a mask that cannot be told is an error, not a guess", async () => {
  const definition = {
    fields: { bid: amount() },
    options: () => ({ bid: { min: 0, max: 1e9 } }),
    refuse: (_, { bid }) => (bid > 3 ? NO : undefined),
  };
  await expect(new BatchEnv(asking(definition, { observe: () => [0] })).reset()).rejects.toThrow(
    /too many options.*Narrow/,
  );
});
