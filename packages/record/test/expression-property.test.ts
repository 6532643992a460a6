import fc from "fast-check";
import { defineGame, startMatch, z } from "turnlog";
import { findSteps } from "turnlog/record";
import { expect, test } from "vitest";
import { pig, playOn } from "./support/records.ts";
import { timelineOf } from "./support/timelines.ts";

// Each expression is generated twice over, as CEL and as plain JavaScript. There, reading what is not there throws, and
// the manual's rules say where that is caught.

const maybe = (random) => random.pick([undefined, null, 0, 1, 2, 3, 2.5, -1]);
const things = (random) => Array.from({ length: random.int(0, 3) }, () => ({ a: random.int(0, 4), b: maybe(random) }));
const Thing = z.object({ type: z.literal("set"), a: z.int(), b: z.number().nullish(), things: z.any().optional() });
const game = defineGame({
  ...pig,
  schemas: { ...pig.schemas, event: Thing },
  start: () => ({ a: 0, b: 0, things: [{ a: 1, b: 1 }] }),
  active: () => [0],
  legal: () => [{ type: "roll" }],
  refuse: () => undefined,
  resolve({ random, emit }) {
    for (const thing of [...things(random), { a: 2 }]) emit({ type: "set", ...thing, things: things(random) });
    emit({ type: "set", a: random.int(0, 4), b: maybe(random), things: things(random) });
  },
  reduce: (state, { a, b, things }) => void Object.assign(state, { a, b, things }),
  outcome: () => undefined,
});
const match = playOn(startMatch(game, { seed: "1" }), 30);
const timeline = timelineOf(match);
const steps = match.steps.map((s) => ({ ...s, state: match.stateAt(s.step), before: match.stateAt(s.step - 1) }));

const ABSENT = Symbol("absent");
const there = (value) => {
  if (value === undefined) throw ABSENT;
  return value;
};
const solid = (value) => there(value ?? undefined);
const softly = (js, facts) => {
  try {
    return js(facts);
  } catch (error) {
    if (error !== ABSENT) throw error;
  }
};
const node = (cel, js) => ({ cel, js, [fc.toStringMethod]: () => cel });
const from = (parts, make) => fc.tuple(...parts).map((values) => make(...values));
const entryOf = (table) => fc.constantFrom(...Object.entries(table));

const SUMS = { "+": (l, r) => l + r, "-": (l, r) => l - r, "*": (l, r) => l * r, "/": (l, r) => l / r };
const ORDERS = { "<": (l, r) => l < r, "<=": (l, r) => l <= r, ">": (l, r) => l > r, ">=": (l, r) => l >= r };
const EQUALITIES = { "==": (l, r) => l === r, "!=": (l, r) => l !== r };
const QUANTIFIERS = {
  exists: (items, holds) => items.some(holds),
  all: (items, holds) => items.every(holds),
  exists_one: (items, holds) => items.filter(holds).length === 1,
};

/** Within a loop `x` is its item, and outside one the state. */
const { condition } = fc.letrec((tie) => {
  const [list, thing, number, condition] = ["list", "thing", "number", "condition"].map(tie);
  const oneOf = (...kinds) => fc.oneof({ maxDepth: 4, depthIdentifier: "expression", depthSize: "large" }, ...kinds);
  const operand = fc.oneof(number, fc.constantFrom(...[0, 1, 2, 2.5].map((n) => node(String(n), () => n))));
  const holdsFor = (body, facts) => (x) => softly(body.js, { ...facts, x }) ?? false;
  const choice = (kind) =>
    from([condition, kind, kind], (c, l, r) =>
      node(`(${c.cel} ? dyn(${l.cel}) : ${r.cel})`, (f) => (solid(c.js(f)) ? l : r).js(f)),
    );
  return {
    list: oneOf(
      fc.constantFrom(
        node("events", (f) => f.events),
        node("state.things", (f) => f.state.things),
        node("before.things", (f) => f.before.things),
      ),
      from([list, list], (l, r) => node(`(${l.cel} + ${r.cel})`, (f) => [...l.js(f), ...r.js(f)])),
      from([thing, thing], (l, r) => node(`[${l.cel}, ${r.cel}]`, (f) => [softly(l.js, f), softly(r.js, f)])),
      from([list, condition], (l, c) => node(`${l.cel}.filter(x, ${c.cel})`, (f) => l.js(f).filter(holdsFor(c, f)))),
      choice(list),
    ),
    thing: oneOf(
      fc.constantFrom(
        node("x", (f) => there(f.x)),
        node("before", (f) => f.before),
      ),
      from([list, fc.nat(2)], (l, at) => node(`${l.cel}[${at}]`, (f) => there(l.js(f)[at]))),
    ),
    number: oneOf(
      fc.constantFrom(
        node("x.a", (f) => there(f.x?.a)),
        node("x.b", (f) => there(f.x?.b)),
      ),
      from([thing, fc.constantFrom("a", "b")], (t, key) => node(`${t.cel}.${key}`, (f) => there(t.js(f)[key]))),
      list.map((l) => node(`size(${l.cel})`, (f) => l.js(f).length)),
      from([number, entryOf(SUMS), operand], (l, [sign, sum], r) =>
        // An int has no -0, so the divisor's zero is given no sign.
        node(`(${l.cel} ${sign} (${r.cel} + 0))`, (f) => sum(solid(l.js(f)), solid(r.js(f)) + 0)),
      ),
      choice(number),
    ),
    condition: oneOf(
      from([number, entryOf(ORDERS), operand], (l, [sign, test], r) =>
        node(`${l.cel} ${sign} ${r.cel}`, (f) => test(solid(l.js(f)), solid(r.js(f)))),
      ),
      from(
        [number, entryOf(EQUALITIES), fc.oneof(operand, fc.constant(node("dyn(null)", () => null)))],
        (l, [sign, test], r) => node(`${l.cel} ${sign} ${r.cel}`, (f) => test(l.js(f), r.js(f))),
      ),
      thing.map((t) => node(`has(${t.cel}.b)`, (f) => t.js(f).b !== undefined)),
      condition.map((c) => node(`!(${c.cel})`, (f) => !c.js(f))),
      from([condition, fc.boolean(), condition], (l, isOr, r) =>
        node(`(${l.cel} ${isOr ? "||" : "&&"} ${r.cel})`, (f) => {
          const sides = [softly(l.js, f), softly(r.js, f)];
          return sides.includes(isOr) ? isOr : sides.map(there)[0];
        }),
      ),
      from([list, entryOf(QUANTIFIERS), condition], (l, [macro, quantify], c) =>
        node(`${l.cel}.${macro}(x, ${c.cel})`, (f) => quantify(l.js(f), holdsFor(c, f))),
      ),
      from([list, number, entryOf(QUANTIFIERS)], (l, n, [macro, quantify]) =>
        node(`${l.cel}.map(x, ${n.cel}).${macro}(y, y > 1)`, (f) =>
          quantify(
            l.js(f).map((x) => softly(n.js, { ...f, x })),
            (y) => y > 1,
          ),
        ),
      ),
      from([operand, list], (n, l) =>
        node(`dyn(${n.cel}) in ${l.cel}.map(y, y.b)`, (f) => {
          const wanted = n.js(f);
          return l.js(f).some((y) => y?.b === wanted);
        }),
      ),
    ),
  };
});

test("any condition finds the steps that the same one in JavaScript does", () => {
  let telling = 0;
  const agrees = ({ cel, js }) => {
    const expected = steps.filter((facts) => softly(js, { ...facts, x: facts.state })).map(({ step }) => step);
    if (expected.length > 0 && expected.length < steps.length) telling++;
    expect(findSteps(timeline, `step > 0 && cel.bind(x, state, ${cel})`)).toEqual(expected);
  };
  fc.assert(fc.property(condition, agrees), { seed: 1, numRuns: 600 });
  expect(telling).toBeGreaterThan(200);
});

test("a field that is misspelt anywhere in a condition is an error", () => {
  const isRefused = ({ cel }, choice) => {
    const places = [...cel.matchAll(/\.[ab]\b/g)];
    fc.pre(places.length > 0);
    const end = places[choice % places.length].index + 2;
    const misspelt = `cel.bind(x, state, ${cel.slice(0, end)}z${cel.slice(end)})`;
    expect(() => findSteps(timeline, misspelt)).toThrow(/never has a field "[ab]z"/);
  };
  fc.assert(fc.property(condition, fc.nat(), isRefused), { seed: 1, numRuns: 200 });
});
