import { defineGame, InputError, startMatch, z } from "turnlog";
import { findSteps } from "turnlog/record";
import { describe, expect, test } from "vitest";
import { looksLikeExpression, scanExpression, scanText } from "../src/find/find.ts";
import { collect } from "../src/inspect/scan.ts";
import { endlessPig, pig, playOn } from "./support/records.ts";
import { secretPig, timelineOf } from "./support/timelines.ts";

const match = endlessPig(200);
const timeline = timelineOf(match);
const stepsWhere = (holds) =>
  match.steps
    .filter((step) => holds({ ...step, state: timeline.stateAt(step.step), before: timeline.stateAt(step.step - 1) }))
    .map(({ step }) => step);

describe("an expression finds what the same condition in JavaScript does", () => {
  test.each([
    ["state.pot > 10", ({ state }) => state.pot > 10],
    ["state.pot + 1 == 7", ({ state }) => state.pot === 6],
    ["state.pot / 4 == 1.5", ({ state }) => state.pot === 6],
    ["2 * state.pot % 5 == 1 && 20 - state.pot > 0.5", ({ state }) => (2 * state.pot) % 5 === 1 && state.pot < 20],
    ["state.pot in [2, 3]", ({ state }) => state.pot === 2 || state.pot === 3],
    ["size(events) == 2.0", ({ events }) => events.length === 2],
    ["before.pot - state.pot >= 6", ({ before, state }) => before.pot - state.pot >= 6],
    ["state.scores[player] > before.scores[player]", ({ command }) => command.type === "hold"],
    ['command.type == "hold" && player == 1', ({ command, player }) => command.type === "hold" && player === 1],
    ['events.exists(e, e.type == "rolled" && e.face == 6)', ({ events }) => events[0].face === 6],
    ['"banked" in events.map(e, e.type)', ({ command }) => command.type === "hold"],
  ])("%s", (expression, holds) => {
    const expected = stepsWhere(holds);
    expect(expected).not.toEqual([]);
    expect(findSteps(timeline, expression)).toEqual(expected);
  });
});

describe("a condition on an absent field is false", () => {
  test.each([
    ["events[1].to == 0", ({ events }) => events[1]?.to === 0],
    ["events.exists(e, e.face == 1)", ({ events }) => events[0].face === 1],
    ["!events.exists(e, e.face > 1)", ({ events }) => !(events[0].face > 1)],
    ["size(events.filter(e, (e.face == 1))) == 1", ({ events }) => events[0].face === 1],
    ["events.map(e, (e.to == 1), e.to) == [1]", ({ events }) => events[1]?.to === 1],
    ["events.exists_one(e, e.score > 0 || e.face == 1)", ({ events }) => events.length === 2],
    ["events.all(e, e.face > 0)", ({ events }) => events.length === 1],
    ["events.exists(e, !has(e.face)) // a comment", ({ events }) => events.length === 2],
  ])("%s", (expression, holds) => {
    expect(findSteps(timeline, expression)).toEqual(stepsWhere(holds));
  });
});

test("step 0 counts only for an expression on the state and the step", () => {
  expect(findSteps(timeline, "state.scores == [0, 0]")[0]).toBe(0);
  expect(findSteps(timeline, "step % 100 == 0")).toEqual([0, 100, 200]);
  expect(findSteps(timeline, "state.scores == [0, 0] || player == 5")[0]).toBe(1);
});

test.each([
  ["state.pott > 3", 'state never has a field "pott". Did you mean "pot"?'],
  ["false && before.score[0] > 3", 'before never has a field "score". Did you mean "scores"?'],
  ['state["goall"] > 3', 'Did you mean "goal"?'],
  ["state.pot.size > 3", 'state.pot never has a field "size": it is a number.'],
  ["state.scores.length > 1", "Write size(state.scores)."],
  ["cel.bind(s, state, s.trun == 1)", 'Did you mean "turn"?'],
  ['events.exists(e, e.type == "rolled" && e.fase == 3)', 'rolled never has a field "fase". Did you mean "face"?'],
  ['events.exists(e, e.type == "rolled" && e.score == 3)', 'rolled never has a field "score"'],
  ["events.filter(e, true).exists(e, has(e.scor))", 'Did you mean "score"?'],
  ['events.exists(e, e.type == "bankd")', 'pig has no event "bankd". Did you mean "banked"?'],
  ['"bankd" in events.map(e, e.type)', 'pig has no event "bankd"'],
  ['command.type in ["roll", "hodl"]', 'pig has no command "hodl". Did you mean "hold"?'],
  ['events.type == "rolled"', "events is a list"],
  ["stat.pot > 3", 'Did you mean "state"?'],
  ["state.pot = 3", "Compare with == or !=."],
  ["state.pot >", "Unexpected token"],
  ["state.pot", "it gives the value 0, not true or false"],
  ["size(events)", "not true or false"],
  ['state.pot < "3"', "at step 0, there is no operation double < string"],
  ["process.exit(1)", "Unknown variable: process"],
  ['state.constructor.name == "Object"', 'never has a field "constructor"'],
  [`${"1 + ".repeat(5000)}1 > 0`, "longer than the limit"],
])("mistake %#: %s", (expression, message) => {
  expect(() => findSteps(timeline, expression)).toThrow(InputError);
  expect(() => findSteps(timeline, expression)).toThrow(message);
});

test("a real field of an event that never occurred is no hit, and a misspelt one is still caught", () => {
  const unplayed = timelineOf(endlessPig(0));
  expect(findSteps(unplayed, 'events.exists(e, e.type == "banked" && e.score > 3)')).toEqual([]);
  expect(() => findSteps(unplayed, "events.exists(e, e.scor > 3)")).toThrow('Did you mean "score"?');
});

describe("in a state whose fields come and go", () => {
  const Item = z.object({ weight: z.int(), kind: z.enum(["gem", "rope"]) });
  const cave = defineGame({
    ...pig,
    schemas: { ...pig.schemas, event: z.object({ type: z.literal("found"), item: Item, extra: z.unknown() }) },
    start: () => ({ turn: 0, pot: 0, bag: [], traps: [], best: null }),
    resolve: ({ state, emit }) =>
      emit({ type: "found", item: { weight: state.bag.length, kind: "gem" }, extra: { a: 1 } }),
    reduce(state, { item }) {
      state.bag.push(item);
      if (item.weight === 2) Object.assign(state, { best: 2, lamp: "lit" });
    },
    outcome: () => undefined,
  });
  const dug = timelineOf(playOn(startMatch(cave), 4));

  test.each([
    ["state.bag[1].weight == 1", [2, 3, 4]],
    ["state.best > 1", [3, 4]],
    ['state.lamp == "lit"', [3, 4]],
    ["state.traps.exists(t, t.armed)", []],
    ["events[0].extra.a == 1", [1, 2, 3, 4]],
    ['events[0].item.kind == "rope"', []],
  ])("%s", (expression, steps) => expect(findSteps(dug, expression)).toEqual(steps));

  test.each([
    ["state.bag.exists(i, i.wieght > 1)", 'state.bag[*] never has a field "wieght". Did you mean "weight"?'],
    ["events[0].extra.b == 1", 'never has a field "b"'],
    ['events[0].item.kind == "roap"', 'Did you mean "rope"?'],
  ])("%s is a mistake", (expression, message) => expect(() => findSteps(dug, expression)).toThrow(message));
});

test("a seat searches only what it may see", () => {
  const secret = timelineOf(endlessPig(40, secretPig));
  const asSeat = (text) => collect(scanExpression(secret, text, { viewer: 0 }));
  const holdsOf = (player) => findSteps(secret, `command.type == "hold" && player == ${player}`);
  expect(holdsOf(1)).not.toEqual([]);
  expect(asSeat('command.type == "hold"')).toEqual(holdsOf(0));
  expect(asSeat("events.exists(e, e.face > 0)")).toEqual([]);
  expect(() => asSeat("state.pot > 0")).toThrow('never has a field "pot"');
  expect(collect(scanText(secret, "HOLD", { viewer: 0 }))).toEqual(holdsOf(0));
});

test("a search comes in slices, each with its own hits", () => {
  const slices = [...scanExpression(timeline, "step % 50 == 0")];
  expect(slices.map(({ step }) => step)).toEqual([0, 64, 128, 192, 200]);
  expect(slices.map(({ found }) => found)).toEqual([[0], [50], [100], [150], [200]]);
});

test("a query is told from plain text", () => {
  const expressions = ["state.life < 100", "stat.life<100", "step==3", "size(events) > 2", "state.over", "player = 1"];
  expect(expressions.filter((query) => !looksLikeExpression(query))).toEqual([]);
  expect(["falls", "player 1 wins", "a step.", "Move Hero to (3, 4)"].filter(looksLikeExpression)).toEqual([]);
});
