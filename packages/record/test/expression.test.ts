import { InputError, startMatch, startSimulation } from "turnlog";
import { playMatch } from "turnlog/bots";
import { alpacaEmblem } from "turnlog/games";
import { findSteps } from "turnlog/record";
import { expect, test } from "vitest";
import { Condition, Measure } from "../src/find/expression.ts";
import { pig } from "./support/records.ts";
import { timelineOf } from "./support/timelines.ts";

const match = startMatch(alpacaEmblem, { seed: "42" });
await playMatch(match, [alpacaEmblem.bots.scripted, alpacaEmblem.bots.scripted]);
const timeline = timelineOf(match);
const facts = match.steps.map((step) => ({ ...step, state: match.stateAt(step.step) }));

test.each([
  ["events.map(e, e.amount).exists(a, a > 50)", ({ events }) => events.some((e) => e.amount > 50)],
  [
    "size(state.units.filter(u, u.alive)) / size(state.units) < 0.5",
    ({ state }) => state.units.filter((u) => u.alive).length / state.units.length < 0.5,
  ],
  ['events.exists(e, e.type.matches("^[[:alpha:]]+$"))', () => true],
  [String.raw`matches(command.type, r"(?i)^\pL+TURN\z")`, ({ command }) => command.type === "endTurn"],
  ["has(state.units[0].equipped)", () => true],
  ["state.units.exists(u, u.equipped != 0)", ({ state }) => state.units.some((u) => u.equipped !== 0)],
  ["state.units.exists(u, u.equipped == null)", ({ state }) => state.units.some((u) => u.equipped === null)],
  [
    "(state.units + events).exists(x, x.amount > 50 && x.amount / 4 != 0)",
    ({ events }) => events.some((e) => e.amount > 50),
  ],
])("in a real match, %s", (expression, holds) => {
  const expected = facts.filter(holds).map(({ step }) => step);
  expect(expected).not.toEqual([]);
  expect(findSteps(timeline, expression).filter((step) => step > 0)).toEqual(expected);
});

test.each([
  ["(state.units + before.units).exists(u, u.hpp < 100)", 'never has a field "hpp". Did you mean "hp"?'],
  ["[state.units[0], state.units[1]].exists(u, u.hpp < 100)", '"hpp"'],
  ["(step > 3 ? state.units : []).exists(u, u.hpp < 100)", '"hpp"'],
  ["(step > 3 ? state.units[0] : dyn(null)).hpp < 100", '"hpp"'],
  ['{"a": state.units[0]}.a.hpp < 100', '"hpp"'],
  ['state.units.map(u, {"hp": u.hp}).exists(u, u.hpp < 100)', 'Did you mean "hp"?'],
  ["state.units.map(u, [u]).exists(l, l[0].hpp < 100)", '"hpp"'],
  ["dyn(state).ruond > 1", '"ruond"'],
  ["has(state.units[0].equiped)", '"equiped"'],
  ["state.exists(key, key.hp < 100)", "it is a string"],
  ['(events + events).exists(e, e.type == "unitDyed")', 'no event "unitDyed"'],
  ['false && command.type.matches("(?=a)")', "not an RE2 pattern"],
  ["state.units[-1].alive", "an index cannot be negative"],
  ["state.units[size(state.units) / 1000].alive", "an index is a whole number"],
  ['state.round.matches("null")', "matches takes two strings"],
  ['int("null" + string(step)) > 0', "cannot convert to int"],
  ["state.units.exists(u, u.hp)", "not true or false"],
  ["has(state)", "has() invalid argument"],
])("%s is a mistake", (expression, message) => {
  expect(() => findSteps(timeline, expression)).toThrow(InputError);
  expect(() => findSteps(timeline, expression)).toThrow(message);
});

test.each([
  "7 / 2 == 3.5 && state.seven / 2 == 3.5 && size(state.mixed) / 2 == 1.5 && int(state.seven / 2) == 3",
  "[7].all(n, n / 2 == 3.5) && [state.seven].all(n, int(n) / 2 == 3.5)",
  'state.odd.constructor == 1 && size(state.odd) == 1 && state.odd == {"constructor": 1} && type(state.odd) == map',
  'state.mixed + [true] == [1, "a", null, true] && null in state.mixed && state.mixed != state.odd',
  'state.bySeat[0] == 5 && 0 in state.bySeat && state.bySeat.all(seat, seat == "0")',
  'state.name.lowerAscii() == "É🦙x" && state.name.indexOf("X") == 2 && state.name.substring(1, 2) == "🦙"',
  'size(state.name) == 3 && state.name.matches("^...$") && "abcdefgh".substring(state.seven) == "h"',
  "state.none == null && state.none != 0 && !(state.none in [0]) && type(state.none) == null_type && has(state.none)",
  'state.name < 1 || state.mixed.exists(x, x > "A")',
  'timestamp("2020-01-01T00:00:00Z") + duration("1h") == timestamp("2020-01-01T01:00:00Z") && 2u + 1u == 3u',
])("%s", (text) => {
  const state = {
    seven: 7,
    none: null,
    mixed: [1, "a", null],
    odd: { constructor: 1 },
    bySeat: { 0: 5 },
    name: "É🦙X",
  };
  expect(new Condition(pig, text).holds({ state, step: 0 })).toBe(true);
});

test("a condition follows a simulation, and knows a misspelt field at the end", () => {
  const simulation = startSimulation(pig, { seed: "1" });
  const [right, wrong] = ["state.pot > 0 || events[0].face == 1", "state.pott > 0"].map((t) => new Condition(pig, t));
  const events = simulation.play(0, { type: "roll" });
  const facts = { state: simulation.state, events, step: 1 };
  expect([right.holds(facts), wrong.holds(facts), right.reads("before")]).toEqual([true, false, false]);
  right.assertFieldsExist();
  expect(() => wrong.assertFieldsExist()).toThrow('Did you mean "pot"?');
});

test("a measure is a number, or nothing, or a mistake", () => {
  const measure = (text) => new Measure(pig, text).of({ state: { scores: [3, 4], none: null }, step: 9 });
  const texts = ["state.scores[0] / 2", "size(state.scores) + step", "state.scores[0] > 1", "state.none", "step / 0"];
  expect(texts.map(measure)).toEqual([1.5, 11, 1, undefined, undefined]);
  expect(() => measure("state.scores")).toThrow("it gives a list, not a number");
  expect(() => measure("size(events)")).toThrow("Unknown variable: events");
});
