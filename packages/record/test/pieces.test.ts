import { toy } from "@turnlog/fixtures/toy";
import { startMatch } from "turnlog";
import { playMatch } from "turnlog/bots";
import { titanDefense } from "turnlog/games";
import { changesAt, diffRecords, why } from "turnlog/record";
import { describe, expect, test } from "vitest";
import { changesByEvent } from "../src/inspect/changes.ts";
import { collect } from "../src/inspect/scan.ts";
import { scanCauses } from "../src/inspect/why.ts";
import { timelineOf } from "./support/timelines.ts";

const unit = (id, hp) => ({ id, hp });

describe.each([
  ["in place", (units) => units],
  ["as copies", structuredClone],
])("pieces that are kept %s", (_, keep) => {
  const game = toy({
    start: () => ({ units: [unit("a", 10), unit("b", 20), unit("c", 30)] }),
    resolve: ({ emit }, command) => emit(command),
    reduce(state, { id, hp }) {
      const found = state.units.find((one) => one.id === id);
      if (found) found.hp = hp;
      else state.units.push(unit(id, hp));
      state.units = keep(state.units.filter((one) => one.hp > 0));
    },
  });
  const played = (...hits) => {
    const match = startMatch(game, { seed: "" });
    for (const [id, hp] of hits) match.play(0, { type: "set", id, hp });
    return timelineOf(match);
  };
  const timeline = played(["b", 19], ["a", 0], ["b", 18], ["c", 29], ["b", 0], ["d", 40], ["d", 39]);
  const story = (causes) => causes.map(({ step, after }) => `${step}:${after}`).join(" ");

  test("are not changed by the death of one before them", () => {
    const removal = [{ path: "units[0]", keys: ["units", 0], before: unit("a", 10), after: undefined }];
    expect(changesAt(timeline, 2)).toEqual(removal);
    expect(changesByEvent(timeline, 2)).toEqual([removal]);
    expect(diffRecords(played(), played(["a", 0])).changes).toEqual(removal);
  });

  test("are followed by why, from where they began or from where they are at a step", () => {
    expect(story(why(timeline, "units[0].hp"))).toBe("2:undefined");
    expect(story(why(timeline, "units[1].hp"))).toBe("1:19 3:18 5:undefined 6:40 7:39");
    expect(story(collect(scanCauses(timeline, "units[0].hp", { at: { step: 2 } })))).toBe("1:19 3:18 5:undefined");
    expect(story(collect(scanCauses(timeline, "units[0].hp", { at: { step: 7 } })))).toBe("4:29");
  });
});

test("titans have no ids, and yet none seems to heal or go back when others die", async () => {
  // In step 217 of this match, two of four titans die as two more arrive.
  const match = startMatch(titanDefense, { seed: "2" });
  await playMatch(match, [titanDefense.bots.scripted]);
  const timeline = timelineOf(match);
  const gone = (step) => changesAt(timeline, step).filter(({ path, after }) => /^titans\[\d+]$/.test(path) && !after);
  const deaths = ({ events }) => events.filter(({ type }) => type === "titanKilled" || type === "cityDamaged").length;
  const steps = match.steps.filter((step) => deaths(step) > 0 && match.stateAt(step.step - 1).titans.length > 1);
  expect(steps.length).toBeGreaterThan(20);
  expect(steps.filter((step) => gone(step.step).length !== deaths(step)).map(({ step }) => step)).toEqual([]);
  expect(why(timeline, "titans[1].hp").filter(({ before, after }) => after > before)).toEqual([]);
});
