import pig from "@turnlog/fixtures/pig";
import { createRandom, startMatch } from "turnlog";
import { kuhnPoker } from "turnlog/games";
import { formatRecord } from "turnlog/record";
import { expect, test } from "vitest";
import { fixedDice } from "../src/fixed-dice.ts";
import { given, givenRecord } from "../src/given.ts";

const [ROLL, HOLD] = [{ type: "roll" }, { type: "hold" }];

test("fixed dice come in order, and then the seed decides", () => {
  const staged = given(pig, {}, { dice: [6, 4] })
    .when(ROLL)
    .when(ROLL)
    .thenState({ pot: 10 });
  const [{ face }] = given(pig).when(ROLL).match.step(1).events;
  staged.when(ROLL).thenSomeEvents([{ type: "rolled", face }]);
  expect(() => given(pig, {}, { dice: [7] }).when(ROLL)).toThrow("7, which random.int(1, 6) cannot give");
});

test("every kind of roll can be fixed, to a result that it could give", () => {
  const items = [{ id: 1 }, { id: 2 }, { id: 3 }];
  const rolling = (result) => fixedDice([result], createRandom("1"));
  expect(rolling(0.5).float()).toBe(0.5);
  expect(rolling({ id: 2 }).pick(items)).toBe(items[1]);
  expect(rolling({ id: 3 }).weighted(items, ({ id }) => id)).toBe(items[2]);
  expect(rolling([{ id: 3 }]).shuffle(items)).toEqual([{ id: 3 }, { id: 1 }, { id: 2 }]);
  expect(() => rolling(1).float()).toThrow("cannot give");
  expect(() => rolling({ id: 4 }).pick(items)).toThrow("cannot give");
  expect(() => rolling({ id: 1 }).weighted(items, ({ id }) => id - 1)).toThrow("cannot give");
  expect(() => rolling([{ id: 3 }, { id: 3 }]).shuffle(items)).toThrow("cannot give");
});

test("a scenario starts from a step of a record, with its dice or with changes", () => {
  const match = startMatch(pig, { seed: "recorded" });
  for (let step = 0; step < 6; step++) match.play(match.active[0], ROLL);
  const record = { file: "match.jsonl", content: formatRecord(match) };
  givenRecord(pig, record).thenState(match.state);
  givenRecord(pig, record, { at: 3 }).when(ROLL).thenEvents(match.step(4).events);
  const changed = givenRecord(pig, record, { at: 3, dice: [5], state: (state) => ({ ...state, pot: 40 }) });
  expect(changed.when(ROLL).thenState({ pot: 45 }).match.stepCount).toBe(4);
  expect(() => givenRecord(pig, record, { at: 7 })).toThrow("no step 7");
});

test("some of the events are matched in order, and an event can be ruled out", () => {
  const held = given(pig, {}, { dice: [6] })
    .when(ROLL)
    .when(HOLD);
  const [first, second] = held.match.step(2).events.map(({ type }) => ({ type }));
  held.thenSomeEvents([second]).thenSomeEvents([first, second]).thenNoEvent({ type: "rolled" });
  expect(() => held.thenSomeEvents([second, first])).toThrow("No event after events[1] fits");
  expect(() => held.thenSomeEvents([first, first])).toThrow("No event after events[0] fits");
  expect(() => held.thenNoEvent(first)).toThrow("but there was");
});

test("what a seat sees is asserted through the game's view and viewEvent", () => {
  const dealt = given(kuhnPoker);
  const [own] = dealt.state.cards;
  dealt.thenView(0, { cards: [own, null] });
  expect(() => dealt.thenView(1, { cards: [own, null] })).toThrow("view.cards[0] is null");

  const secretive = { ...pig, viewEvent: (event, viewer) => (viewer === 1 ? undefined : event) };
  const rolled = given(secretive, {}, { dice: [3] }).when(ROLL);
  rolled.thenSees(0, [{ face: 3 }]).thenSees(1, []);
  expect(() => rolled.thenSees(1, [{ face: 3 }])).toThrow("events is []");
});
