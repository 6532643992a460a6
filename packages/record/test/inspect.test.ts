import { changesBetween, formatPath, valueAt } from "@turnlog/base";
import fc from "fast-check";
import { defineGame, sameJson, startMatch } from "turnlog";
import { changesAt, diffRecords, valuesOf, why } from "turnlog/record";
import { describe, expect, test } from "vitest";
import { parsePath } from "../src/inspect/path.ts";
import { collect, HIDDEN } from "../src/inspect/scan.ts";
import { PathWatcher } from "../src/inspect/watch.ts";
import { scanCauses } from "../src/inspect/why.ts";
import { endlessPig, pig, playOn } from "./support/records.ts";
import { secretPig, timelineOf } from "./support/timelines.ts";

const match = endlessPig(150);
const timeline = timelineOf(match);
const firstHold = match.steps.find(({ command }) => command.type === "hold");
const json = fc.jsonValue({ maxDepth: 3, stringUnit: fc.constantFrom("a", "b", "__proto__", "constructor") });

describe("why", () => {
  test("lists each event that changed a value, with its command", () => {
    const banks = match.steps.filter(({ command, player }) => command.type === "hold" && player === 1);
    expect(why(timeline, "scores[1]")).toEqual(
      banks.map(({ step, player, command, events: [event] }, at) => {
        const before = at === 0 ? 0 : banks[at - 1].events[0].score;
        return { step, player, command, index: 0, event, before, after: event.score };
      }),
    );
  });

  test("names the event within its step", () => {
    expect(why(timeline, "state.turn").every(({ index, event }) => index === 1 && event.type === "turnPassed")).toBe(
      true,
    );
  });

  test("keeps each old value of a part that changes in place", () => {
    for (const { step, index, before, after } of why(timeline, "state")) {
      expect([before, after]).toEqual([timeline.stateAt(step, index), timeline.stateAt(step, index + 1)]);
    }
  });

  test("sees a value that changes and changes back within a step", () => {
    const resolve = ({ emit }) => [1, 0].forEach((to) => void emit({ type: "turnPassed", to }));
    const dither = timelineOf(endlessPig(1, defineGame({ ...pig, resolve })));
    expect(why(dither, "turn").map(({ after }) => after)).toEqual([1, 0]);
    expect(valuesOf(dither, "turn")).toEqual([{ step: 0, value: 0 }]);
  });

  test("finds nothing for a value that never changes, and refuses one that never exists", () => {
    expect(why(timeline, "goal")).toEqual([]);
    expect(() => why(timeline, "score[0]")).toThrow('state never has a field "score". Did you mean "scores"?');
    expect(() => why(timeline, "scores[2]")).toThrow("state.scores never has an item 2: it has at most 2 items.");
    expect(() => why(timeline, "__proto__")).toThrow("never has a field");
  });

  test("tells a seat no more than it may know", () => {
    const secret = timelineOf(endlessPig(40, secretPig));
    expect(collect(scanCauses(secret, "scores[1]", { viewer: 0 }))[0].command).toBe(HIDDEN);
    expect(() => collect(scanCauses(secret, "pot", { viewer: 0 }))).toThrow('never has a field "pot"');
  });

  test("a watch ignores the order of keys, and shares what is unchanged with the last value", () => {
    const state = { units: [{ x: 1, y: 2 }, { x: 3 }] };
    const watch = new PathWatcher({ state: (state) => state }, state, "units");
    const first = watch.value;
    state.units[1].x = 4;
    expect(watch.update(state)).toBe(true);
    expect(watch.value[0]).toBe(first[0]);
    expect([first[1], watch.value[1]]).toEqual([{ x: 3 }, { x: 4 }]);
    state.units[0] = { y: 2, x: 1, z: undefined };
    expect(watch.update(state)).toBe(false);
  });

  test("a watch notices exactly the changes, and holds the value", () => {
    fc.assert(
      fc.property(fc.array(json, { maxLength: 6 }), (values) => {
        const watch = new PathWatcher({ state: (state) => state }, { value: null }, "value");
        for (const value of values.flatMap((value) => [value, JSON.parse(JSON.stringify(value))])) {
          const last = watch.value;
          expect(watch.update({ value })).toBe(!sameJson(last, value));
          expect(sameJson(watch.value, value)).toBe(true);
        }
      }),
      { seed: 1, numRuns: 300 },
    );
  });
});

test("valuesOf gives a path's value at every step", () => {
  const readings = valuesOf(timeline, "pot");
  for (let step = 0; step <= timeline.length; step++) {
    expect(readings.findLast((reading) => reading.step <= step).value).toBe(timeline.stateAt(step).pot);
  }
});

describe("changes", () => {
  test("of a step, and of one of its events", () => {
    const { step, player } = firstHold;
    const turn = { path: "turn", keys: ["turn"], before: player, after: 1 - player };
    expect(changesAt(timeline, step).map(({ path }) => path)).toEqual(["turn", "pot", `scores[${player}]`]);
    expect(changesAt(timeline, step, { event: 1 })).toEqual([turn]);
    expect(changesAt(timeline, 0)).toEqual([]);
  });

  test("are none only between equal values, and each says what stands at its path", () => {
    fc.assert(
      fc.property(json, json, (before, after) => {
        const changes = changesBetween(before, after);
        expect(changes.length === 0).toBe(sameJson(before, after));
        for (const change of changes) {
          expect(change.before).toBe(valueAt(before, change.keys));
          expect(change.after).toBe(valueAt(after, change.keys));
        }
      }),
      { seed: 1, numRuns: 300 },
    );
  });
});

describe("a path", () => {
  test.each([
    ["units[3].hp", ["units", 3, "hp"]],
    ["units.3.hp", ["units", 3, "hp"]],
    [` prices['iron sword'][0] `, ["prices", "iron sword", 0]],
  ])("%s", (text, keys) => expect(parsePath(text)).toEqual(keys));

  test("reads back as it is written", () => {
    const key = fc.oneof(fc.nat(), fc.string({ unit: "binary-ascii" }));
    const path = fc.array(key, { minLength: 1 });
    fc.assert(
      fc.property(path, (keys) => sameJson(parsePath(formatPath(keys)), keys)),
      { seed: 1 },
    );
  });

  test.each(["", "units[", "units..hp", "units[-1]", "units[3]hp", "a b"])("%j is refused", (text) => {
    expect(() => parsePath(text)).toThrow("Cannot read the path");
  });
});

describe("diffRecords", () => {
  test("finds no parting in one match played twice", () => {
    expect(diffRecords(timeline, timelineOf(endlessPig(150)))).toEqual({ firstDifferentStep: undefined, changes: [] });
  });

  test("finds the first step that differs, and how the final states do", () => {
    const other = endlessPig(firstHold.step - 1);
    other.play(firstHold.player, { type: "roll" });
    const { firstDifferentStep, changes } = diffRecords(timeline, timelineOf(other));
    expect(firstDifferentStep).toBe(firstHold.step);
    expect(changes).toContainEqual(expect.objectContaining({ path: "scores[0]", before: match.state.scores[0] }));
  });

  test("parts after the end of the shorter, or at 0 from different starts", () => {
    expect(diffRecords(timeline, timelineOf(endlessPig(70))).firstDifferentStep).toBe(71);
    expect(diffRecords(timeline, timelineOf(playOn(startMatch(pig, { seed: "42" }), 5))).firstDifferentStep).toBe(0);
  });

  test("refuses two games", () => {
    const hog = timelineOf(endlessPig(1, defineGame({ ...pig, name: "hog" })));
    expect(() => diffRecords(timeline, hog)).toThrow("Cannot compare two games");
  });
});
