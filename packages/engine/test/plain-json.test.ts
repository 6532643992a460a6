import { canonicalJson } from "@turnlog/base";
import { GO, toy } from "@turnlog/fixtures/toy";
import fc from "fast-check";
import { copyJson as copy, sameJson, startMatch, startSimulation } from "turnlog";
import { describe, expect, test } from "vitest";

class Unit {}

function cycle() {
  const loop = {};
  loop.self = loop;
  return loop;
}

describe.each([
  ["a Map", () => new Map(), "bag[0] is a Map"],
  ["a Set", () => new Set(), "bag[0] is a Set"],
  ["a class instance", () => new Unit(), "bag[0] is an instance of Unit"],
  ["NaN", () => Number.NaN, "bag[0] is NaN"],
  ["Infinity", () => 1 / 0, "bag[0] is Infinity"],
  ["a function", () => () => 1, "bag[0] is a function"],
  ["undefined in a list", () => undefined, "bag[0] is undefined"],
  ["a cycle", cycle, "bag[0].self is a cycle back to"],
])("%s is reported with its path", (_, make, message) => {
  test("in the first state", () => {
    expect(() => startMatch(toy({ start: () => ({ bag: [make()] }) }))).toThrow(`state.${message}`);
  });

  test("in an event", () => {
    const match = startMatch(toy({ resolve: ({ emit }) => emit({ type: "found", bag: [make()] }) }));
    expect(() => match.play(0, GO)).toThrow(`event.${message}`);
  });

  test("in the state, at the step whose reduce put it there", () => {
    const match = startMatch(toy({ start: () => ({ bag: [] }), reduce: (state) => void state.bag.push(make()) }));
    expect(() => match.play(0, GO)).toThrow(`state.${message}`);
    expect([match.state, match.simulate().state]).toEqual([{ bag: [] }, { bag: [] }]);
  });

  test("in a command", () => {
    expect(startMatch(toy()).refusal(0, { type: "go", bag: [make()] }).message).toContain(`command.${message}`);
  });
});

test("a cycle through the state itself is reported", () => {
  const game = toy({
    start: () => ({ child: {} }),
    reduce(state) {
      state.child.parent = state;
    },
  });
  expect(() => startMatch(game).play(0, GO)).toThrow("state.child.parent is a cycle back to state");
});

test("a property that is undefined counts as absent", () => {
  const match = startMatch(
    toy({ start: () => ({ a: undefined }), resolve: ({ emit }) => emit({ type: "x", b: undefined }) }),
  );
  expect(match.play(0, GO).ok).toBe(true);
  expect([sameJson(match.state, {}), sameJson({}, match.state), canonicalJson(match.state)]).toEqual([
    true,
    true,
    "{}",
  ]);
});

describe("objects shared between events, the state and constants", () => {
  const SWORD = { uses: 3 };
  const START = { hand: [{ uses: 9 }], shown: null };
  const game = toy({
    start: () => START,
    resolve({ state, emit }) {
      const { hand } = state;
      emit({ type: "found", item: SWORD });
      emit({ type: "shown", hand });
      emit({ type: "used", index: hand.length - 1 });
    },
    reduce(state, event) {
      if (event.type === "found") state.hand.push(event.item);
      if (event.type === "shown") state.shown = event.hand;
      if (event.type === "used") state.hand[event.index].uses--;
    },
  });
  const afterTwo = { hand: [{ uses: 9 }, { uses: 2 }, { uses: 2 }], shown: [{ uses: 9 }, { uses: 2 }, { uses: 3 }] };

  test("just work in a match", () => {
    const match = startMatch(game);
    const { step } = match.play(0, GO);
    match.play(0, GO);
    expect([match.state, match.simulate().state]).toEqual([afterTwo, afterTwo]);
    expect(step.events.slice(0, 2)).toMatchObject([{ item: { uses: 3 } }, { hand: [{ uses: 9 }, { uses: 3 }] }]);
    expect([SWORD, START].some(Object.isFrozen)).toBe(false);
  });

  test("just work in a simulation", () => {
    const simulation = startSimulation(game);
    simulation.apply(0, GO);
    simulation.apply(0, GO);
    expect([simulation.state, SWORD, START]).toEqual([afterTwo, { uses: 3 }, { hand: [{ uses: 9 }], shown: null }]);
  });
});

test("a __proto__ key is only data", () => {
  const text = '{"__proto__":{"polluted":true}}';
  const match = startMatch(toy({ start: () => ({ bag: JSON.parse(text) }) }));
  match.play(0, GO);
  expect([JSON.stringify(match.state.bag), JSON.stringify(match.simulate().state.bag)]).toEqual([text, text]);
  expect([match.state.bag.polluted, {}.polluted]).toEqual([undefined, undefined]);
});

test("copies, equality and canonical text agree on any JSON", () => {
  const agree = fc.property(fc.jsonValue(), fc.jsonValue(), (left, right) => {
    expect(JSON.stringify(copy(left))).toBe(JSON.stringify(left));
    expect(sameJson(JSON.parse(canonicalJson(left)), left)).toBe(true);
    expect(canonicalJson(left).length).toBe(JSON.stringify(left).length);
    expect(sameJson(left, right)).toBe(canonicalJson(left) === canonicalJson(right));
  });
  fc.assert(agree, { seed: 1, numRuns: 300 });
});
