import pig from "@turnlog/fixtures/pig";
import { GO, toy } from "@turnlog/fixtures/toy";
import { createRandom, InputError, resumeMatch, startMatch, startSimulation, z } from "turnlog";
import { describe, expect, test } from "vitest";

const counter = (members) => toy({ start: () => ({ n: 0 }), reduce: (state) => void state.n++, ...members });

function playOn(match, steps) {
  for (let step = 0; step < steps; step++) match.play(match.active[0], match.legal(match.active[0])[0]);
  return match;
}

test.each([
  ["names it", (state, event) => void state.kept.push(event)],
  ["gathers the rest of it", (state, { ...rest }) => void state.kept.push(rest)],
  ["is bound", ((state, event) => void state.kept.push(event)).bind(null)],
  ["takes a list out of it", (state, { list }) => void state.kept.push(list), { list: [] }],
  ["renames a list in it", (state, { type: _, list: items }) => void state.kept.push(items), { list: [] }],
  [
    "reads its arguments",
    function (state, { type }) {
      // biome-ignore lint/complexity/noArguments: This is the one way around a parameter that only names fields.
      state.kept.push(arguments[1], type);
    },
  ],
])("a constant event stays out of the state, though reduce %s", (_, reduce, fields) => {
  const event = { type: "went", ...fields };
  const game = toy({ start: () => ({ kept: [] }), resolve: ({ emit }) => emit(event), reduce });
  const simulation = startSimulation(game);
  simulation.apply(0, GO);
  expect(simulation.state.kept[0]).toEqual(event.list ?? event);
  expect(simulation.state.kept[0]).not.toBe(event.list ?? event);
});

describe.each([0, 20_000])("with %d characters of ballast in the state", (size) => {
  const heavy = (members) => counter({ start: () => ({ n: 0, units: [{}], ballast: "x".repeat(size) }), ...members });

  test("reduce gets plain data, though the state is read after every step", () => {
    const match = startMatch(heavy({ reduce: (state) => void state.units.push(structuredClone(state.units[0])) }));
    match.subscribe(() => match.state);
    expect(playOn(match, 100).state.units).toHaveLength(101);
  });

  test("an event's -0 is 0 to reduce, as it will be in a replay", () => {
    const resolve = ({ emit }) => emit({ type: "went", dy: -0 });
    const reduce = (state, { dy }) => void Object.assign(state, { n: Math.atan2(dy, -1) });
    const match = playOn(startMatch(heavy({ resolve, reduce })), 2);
    expect([match.stateAt(1).n, match.state.n]).toEqual([Math.PI, Math.PI]);
  });
});

test("a simulation copies an event if its schema can hold a list or an object", () => {
  const fields = { flat: z.int().nullable(), list: z.array(z.int()).optional(), any: z.unknown() };
  const variants = Object.entries(fields).map(([type, field]) => z.object({ type: z.literal(type), field }));
  const events = Object.keys(fields).map((type) => ({ type, field: null }));
  const given = [];
  const game = toy({
    schemas: { ...toy().schemas, event: z.discriminatedUnion("type", variants) },
    resolve: ({ emit }) => events.forEach(emit),
    reduce: (_, event) => void given.push(event),
  });
  startSimulation(game).apply(0, GO);
  expect(given.map((event, index) => event !== events[index])).toEqual([false, true, true]);
});

test("a simulation, like a match, gives the rules a copy of a command that holds a list", () => {
  const game = toy({
    start: () => ({ at: 0, route: [1, 2] }),
    legal: ({ route }) => [{ type: "walk", route }],
    resolve({ emit }, { route }) {
      while (route.length > 0) emit({ type: "stepped", to: route.shift() });
    },
    reduce: (state, { to }) => void Object.assign(state, { at: to }),
  });
  const command = z.strictObject({ type: z.literal("walk"), route: z.array(z.int()) });
  const simulation = startSimulation({ ...game, schemas: { ...game.schemas, command } });
  const [walk] = simulation.legal(0);
  simulation.apply(0, walk);
  expect([walk.route, simulation.state]).toEqual([[1, 2], { at: 2, route: [1, 2] }]);
});

describe("listeners", () => {
  function overheard(match) {
    const heard = [];
    match.subscribe(({ type, step }) => heard.push(`${type} ${step.step} at ${match.stepCount}`));
    return heard;
  }

  test("may play and undo, and the others find the match as each change left it", () => {
    const match = startMatch(counter());
    const own = [];
    match.subscribe(({ type, step }) => {
      if (type === "played") step.step === 1 ? match.play(0, GO) : match.undo();
      own.push(`${type} ${step.step}`);
    });
    const heard = overheard(match);
    match.play(0, GO);
    expect(heard).toEqual(["played 1 at 1", "played 2 at 2", "undone 2 at 1"]);
    expect(own).toEqual(["played 1", "played 2", "undone 2"]);
  });

  test("may play a long match without running out of stack", () => {
    const match = startMatch(counter());
    match.subscribe(({ step }) => step.step < 20_000 && match.play(0, GO));
    match.play(0, GO);
    expect(match.state.n).toBe(20_000);
  });

  test("that throw keep nobody from hearing, and no error is lost", () => {
    const match = startMatch(counter());
    match.subscribe(({ step }) => {
      if (step.step === 1) match.play(0, GO);
      else throw new Error("a bug in a UI");
    });
    const heard = overheard(match);
    expect(() => match.play(0, GO)).toThrow("a bug in a UI");
    expect(heard).toEqual(["played 1 at 1", "played 2 at 2"]);
  });

  test("can be added by a subscribe that is passed on its own", () => {
    const match = startMatch(counter());
    const { subscribe } = match;
    let calls = 0;
    const unsubscribe = subscribe(() => calls++);
    match.play(0, GO);
    unsubscribe();
    match.play(0, GO);
    expect(calls).toBe(1);
  });
});

describe("a match defends itself", () => {
  const writer = (members) =>
    counter({
      start: () => ({ n: 0, pile: [1, 2] }),
      resolve({ state, emit }) {
        if (state.n === 0) state.pile.pop();
        emit({ type: "went" });
      },
      ...members,
    });

  test.each([
    ["is read after every step", (match) => match.subscribe(() => match.state)],
    ["is never read", () => {}],
  ])("against a write outside reduce, at its step, if its state %s", (_, watch) => {
    const match = startMatch(writer());
    watch(match);
    expect(() => playOn(match, 1)).toThrow(/state\.pile\[1\] is absent, but the events alone make it 2/);
    expect(match.state.pile).toEqual([1, 2]);
  });

  test("against a constant that reduce stores and then changes", () => {
    const EMPTY = [];
    const reduce = (state) => void (state.n++ === 0 ? Object.assign(state, { list: EMPTY }) : state.list.push(1));
    expect(() => playOn(startMatch(counter({ reduce })), 3).state).toThrow(/no constant/);
  });

  test.each([
    ["small", "", /1,000,000 events/],
    ["large", "x".repeat(100_000), /64 MiB of events/],
  ])("against a step that emits %s events without end", (_, text, message) => {
    const resolve = ({ emit }) => {
      for (;;) emit({ type: "echoed", text });
    };
    const match = startMatch(counter({ resolve }));
    expect(() => match.play(0, GO)).toThrow(message);
    expect(match.state).toEqual({ n: 0 });
    expect(() => startSimulation(counter({ resolve })).apply(0, GO)).toThrow(/1,000,000 events/);
  });

  test("against a large state that stops being plain JSON", () => {
    const start = () => ({ n: 0, ballast: Array(10_000).fill(0) });
    const match = startMatch(counter({ start, reduce: (state) => void Object.assign(state, { n: Number.NaN }) }));
    expect(() => playOn(match, 1)).toThrow(/state\.n is NaN/);
  });

  test("against an outcome that is not plain JSON, without keeping the step", () => {
    const match = startMatch(counter({ outcome: ({ n }) => (n ? { winners: [], scores: [Number.NaN] } : undefined) }));
    expect(() => match.play(0, GO)).toThrow(/outcome\.scores\[0\] is NaN/);
    expect(match.stepCount).toBe(0);
  });
});

describe("seeking", () => {
  test("gives each state, at a bounded cost, once a large state has thinned the checkpoints", () => {
    let folds = 0;
    const reduce = (state) => {
      state.n++;
      folds++;
    };
    const match = playOn(startMatch(counter({ start: () => ({ n: 0, text: "x".repeat(2 ** 20) }), reduce })), 3000);
    for (const step of [0, 1, 63, 64, 65, 128, 255, 256, 257, 1000, 2047, 2999, 3000]) {
      folds = 0;
      expect(match.stateAt(step).n).toBe(step);
      expect(folds).toBeLessThan(256);
    }
    folds = 0;
    match.stateAt(192);
    expect(folds).toBe(192);
  });

  test("thinning keeps the start of a fork with new dice, wherever that is", () => {
    const match = playOn(startMatch(counter({ start: () => ({ n: 0, text: "x".repeat(2 ** 20) }) }), { seed: "1" }), 5);
    const { segments } = playOn(match.fork({ seed: "2" }), 1500).history;
    expect(segments.map(({ seed, steps }) => `${seed}: ${steps.length}`)).toEqual(["1: 5", "2: 1500"]);
  });

  test("a fork at any step has that step's state and dice, and leaves the match alone", () => {
    const match = playOn(startMatch(pig, { seed: "1" }), 300);
    const reseeded = playOn(match.fork({ at: 100, seed: "2" }), 200);
    for (const original of [match, reseeded]) {
      for (const at of [100, 128, 255, 256, 299]) {
        expect(playOn(original.fork({ at }), 300 - at).history).toEqual(original.history);
      }
    }
    expect(playOn(reseeded.fork({ at: 99 }), 201).history).toEqual(match.history);
    expect(reseeded.steps).not.toEqual(match.steps);
  });

  test.each([-1, 1.5, 3])("step %d is refused by name", (step) => {
    const match = playOn(startMatch(counter()), 2);
    for (const seek of [() => match.stateAt(step), () => match.fork({ at: step }), () => match.step(step)]) {
      expect(seek).toThrow(new InputError(`The match has no step ${step}: it has 2 steps.`));
    }
  });

  test("a state that is read late shares what did not change", () => {
    const match = startMatch(counter({ start: () => ({ n: 0, map: [[1], [2]] }) }));
    const { map } = match.state;
    expect(playOn(match, 30).state.map).toBe(map);
  });
});

describe("a history", () => {
  const { history } = playOn(startMatch(counter()), 2);
  const renamed = {
    rulesVersion: 2,
    schemas: { ...toy().schemas, event: z.object({ type: z.literal("counted") }) },
    start: () => ({ count: 0 }),
    reduce: (state) => void state.count++,
  };
  const upgrade = { state: ({ n }) => ({ count: n }), event: () => ({ type: "counted" }) };

  test("names its game and rules, and is upgraded", () => {
    expect(history).toMatchObject({ game: "toy", rulesVersion: 1 });
    expect(resumeMatch(toy({ ...renamed, upgrade }), history).state).toEqual({ count: 2 });
  });

  test("that names neither still loads", () => {
    const { setup, names, segments } = history;
    expect(resumeMatch(counter({ rulesVersion: 3 }), { setup, names, segments }).state).toEqual({ n: 2 });
  });

  test.each([
    ["of another game", counter({ name: "other" }), history, 'This is a history of "toy", not of "other".'],
    ["of newer rules", counter(), { ...history, rulesVersion: 2 }, "Update the game."],
    ["whose events need an upgrade", toy(renamed), history, "Give the game an upgrade"],
    ["whose state needs one", toy({ ...renamed, upgrade: { event: upgrade.event } }), history, 'no field "count"'],
  ])("%s is refused", (_, game, stored, message) => {
    expect(() => resumeMatch(game, stored)).toThrow(message);
  });
});

test("random.int reaches every bit of a range beyond 32 bits, and a smaller range takes one draw", () => {
  const random = createRandom("1");
  const numbers = Array.from({ length: 2000 }, () => random.int(-5, 2 ** 50 - 6) + 5);
  for (const bit of [0, 7, 17, 32, 49]) {
    const set = numbers.filter((number) => Math.floor(number / 2 ** bit) % 2 === 1).length;
    expect(Math.abs(set - 1000)).toBeLessThan(100);
  }
  expect(createRandom("1").int(0, 2 ** 32 - 1)).toBe(createRandom("1").float() * 2 ** 32);
});
