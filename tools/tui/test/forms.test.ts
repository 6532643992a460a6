import { toy } from "@turnlog/fixtures/toy";
import { z } from "turnlog";
import { amount, rules, Seat } from "turnlog/kit";
import { expect, test } from "vitest";
import { sitDown } from "./support/screens.ts";

const FIELDS = {
  rival: { kind: "one", from: ["Ana", "Bo"] },
  give: { kind: "set", from: ["axe", "bow", "bow"], min: 1, max: 2 },
  stack: { kind: "order", from: [1, 2, 3], min: 3, max: 3 },
  gold: { kind: "amount", min: 0, max: 500 },
};
const TRADE = { type: "trade", prompt: "Make a trade", fields: FIELDS };
const EXAMPLE = { type: "trade", rival: "Ana", give: ["axe"], stack: [1, 2, 3], gold: 0 };
const trader = (members) =>
  toy({
    unlisted: ["trade"],
    legal: () => [EXAMPLE],
    offers: () => [TRADE],
    refuse: (_, { gold }) => (gold === 13 ? { code: "unlucky", message: "Not 13." } : undefined),
    ...members,
  });

test("a person picks one, ticks several, puts in order and types an amount, with no controls written", async () => {
  const { press, match } = await sitDown(trader(), ["human"]);
  expect(await press("down", "enter", "enter")).toContain("× Pick 1 to 2.");
  expect(await press("down", "space", "down", "space", "home", "space")).toMatch(
    /\[ \] axe[\s\S]*\[x\] bow[\s\S]*\[x\] bow/,
  );
  expect(await press("enter", "end", "space", "home", "space", "down", "space")).toMatch(
    /\[2\] 1[\s\S]*\[3\] 2[\s\S]*\[1\] 3/,
  );
  expect(await press("enter", "9", "9", "9", "enter")).toContain("× Name an amount from 0 to 500.");
  expect(await press("backspace", "backspace", "backspace", "1", "3", "enter")).toContain("Not 13.");
  await press("up", "enter");
  expect(match.steps).toMatchObject([{ command: { rival: "Bo", give: ["bow", "bow"], stack: [3, 1, 2], gold: 14 } }]);
});

test("a form is one entry of the menu, and Esc takes back a pick, then a field, then the form", async () => {
  const offers = () => [{ type: "pass", prompt: undefined, fields: {} }, TRADE];
  const { press, text, match } = await sitDown(trader({ legal: () => [{ type: "pass" }, EXAMPLE], offers }), ["human"]);
  expect(text()).toMatch(/pass[\s\S]*Make a trade…/);
  expect(await press("down", "enter", "enter", "space")).toContain("[x] axe");
  expect(await press("escape")).toContain("[ ] axe");
  expect(await press("escape")).toContain("Pick one");
  expect(await press("escape")).toContain("Make a trade…");
  await press("enter");
  expect(match.steps).toMatchObject([{ command: { type: "pass" } }]);
});

test("a kit game's field of seats is asked for by name", async () => {
  const g = rules({ state: { gifts: z.int() } });
  const give = g.command("give", {
    fields: { to: Seat, gold: amount() },
    options: () => ({ to: [1, 2], gold: { min: 0, max: 9 } }),
    effect: (ctx) => ctx.end({ winners: [0] }),
  });
  const seats = [{ name: "North" }, { name: "East" }, { name: "West" }];
  const game = g.game({
    name: "gifts",
    rulesVersion: 1,
    players: 3,
    seats,
    start: () => ({ gifts: 0 }),
    parts: { give },
  });
  const { press, match } = await sitDown(game, ["human", "human", "human"]);
  expect(await press("down", "enter")).toContain("to: West");
  await press("enter");
  expect(match.steps).toMatchObject([{ command: { to: 2, gold: 0 } }]);
});

test("a form lists cards as the hand holds them, and says what the chosen one is", async () => {
  const cards = ["bow", "axe", "bow"].map((text) => ({ text, choice: text, name: `The ${text} of old` }));
  const scene = () => ({ hands: [{ title: "Hand", cards }] });
  const { press, match } = await sitDown(trader({ scene }), ["human"]);
  expect(await press("enter", "end", "space")).toMatch(
    /\[ \] bow[\s\S]*\[ \] bow[\s\S]*\[x\] axe[\s\S]*The axe of old/,
  );
  await press("enter", "space", "down", "space", "down", "space", "enter", "enter");
  expect(match.steps).toMatchObject([{ command: { give: ["axe"] } }]);
});
