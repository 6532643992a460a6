import crowd from "@turnlog/fixtures/crowd";
import fc from "fast-check";
import { startMatch, z } from "turnlog";
import { changesAt } from "turnlog/record";
import { expect, test } from "vitest";
import { changesByEvent } from "../src/inspect/changes.ts";
import { pig } from "./support/records.ts";
import { timelineOf } from "./support/timelines.ts";

const card = (n) => ({ n, marks: [] });
const WRITES = {
  push: (s, n) => s.deck.push(card(n)),
  pop: (s) => s.deck.pop(),
  shorten: (s, n) => Object.assign(s.deck, { length: Math.min(n, s.deck.length) }),
  sort: (s) => s.deck.sort((a, b) => b.n - a.n),
  filter: (s, n) => Object.assign(s, { deck: s.deck.filter((c) => c.n !== n) }),
  mark: (s, n) => s.deck[n]?.marks.push(n),
  moveThenMark(s, n) {
    const [moved] = s.deck.splice(n, 1);
    if (moved) s.hand[`k${n}`] = moved;
    moved?.marks.unshift(n);
  },
  addThenFind(s, n) {
    const added = card(n);
    s.deck.unshift(added);
    s.found = [s.deck.indexOf(added), s.deck.indexOf(s.deck.findLast(() => true))];
  },
  remove: (s, n) => delete s.hand[`k${n}`],
  unset: (s, n) => Object.assign(s.hand, { [`k${n}`]: undefined }),
  same: (s) => Object.assign(s, { hand: { ...s.hand } }),
};
const game = {
  ...pig,
  schemas: { setup: z.any(), command: z.any(), event: z.any() },
  start: () => ({ deck: [0, 1, 2].map(card), hand: {} }),
  active: () => [0],
  refuse: () => undefined,
  resolve({ emit }, { events }) {
    for (const writes of events) emit({ type: "wrote", writes });
  },
  reduce(state, { writes }) {
    for (const [name, n] of writes) WRITES[name](state, n);
  },
  outcome: () => undefined,
};

test("each event's changes are those between the whole states on its two sides", () => {
  const write = fc.tuple(fc.constantFrom(...Object.keys(WRITES)), fc.nat(3));
  const agrees = (events) => {
    const match = startMatch(game);
    match.play(0, { type: "write", events });
    const timeline = timelineOf(match);
    const byPath = (changes) => changes.toSorted((a, b) => a.path.localeCompare(b.path));
    expect(changesByEvent(timeline, 1).map(byPath)).toEqual(
      events.map((_, event) => byPath(changesAt(timeline, 1, { event }))),
    );
  };
  fc.assert(fc.property(fc.array(fc.array(write, { maxLength: 4 }), { minLength: 1 }), agrees), {
    seed: 1,
    numRuns: 400,
  });
});

test("a step with an event for each of many units folds each event once", () => {
  let folds = 0;
  const counting = {
    ...crowd,
    reduce(state, event) {
      folds++;
      crowd.reduce(state, event);
    },
  };
  const match = startMatch(crowd, { setup: { units: 1000, hits: 1000 } });
  match.play(0, { type: "hit" });
  const timeline = timelineOf(match, counting);
  folds = 0;
  expect(changesByEvent(timeline, 1).flat()).toHaveLength(1000);
  expect(folds).toBe(1000);
});
