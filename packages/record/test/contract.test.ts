import { readFileSync } from "node:fs";
import { scratchFile } from "@turnlog/fixtures/scratch";
import { race } from "@turnlog/fixtures/sound-games";
import { GO, toy } from "@turnlog/fixtures/toy";
import { startMatch, z } from "turnlog";
import { formatRecord, openTimeline, recordMatch, verify } from "turnlog/record";
import { describe, expect, test } from "vitest";

const counter = toy({ start: () => ({ n: 0 }), reduce: (state) => void state.n++ });

test.each([
  ["answers each step", (match) => match.stepCount % 2 === 1 && match.play(0, GO)],
  ["takes back a step with a hash", (match, { type }) => type === "played" && match.stepCount === 64 && match.undo()],
  ["throws", () => JSON.parse("")],
])("a record stays whole behind a listener that %s", (_, listener) => {
  const match = startMatch(counter, { seed: "1" });
  match.subscribe((change) => listener(match, change));
  const recorder = recordMatch(match, scratchFile());
  for (let step = 0; step < 70; step++) {
    try {
      match.play(0, GO);
    } catch (error) {
      expect(error).toBeInstanceOf(SyntaxError);
    }
  }
  recorder.close();
  expect(readFileSync(recorder.file, "utf8")).toBe(formatRecord(match));
});

test("a record that an earlier listener closes has the step that it was closed at", () => {
  const match = startMatch(counter, { seed: "1" });
  match.subscribe(() => recorder.close());
  const recorder = recordMatch(match, scratchFile());
  match.play(0, GO);
  expect(readFileSync(recorder.file, "utf8")).toBe(formatRecord(match));
});

describe("under schemas with transforms", () => {
  const shifted = (by, more = {}) =>
    race({
      command: z.strictObject({ type: z.literal("add"), amount: z.int().transform((amount) => amount + by), ...more }),
      setup: z.object({ total: z.int().transform((total) => total + by) }),
      start: ({ total }) => ({ total, turn: 0, log: [], quitter: null }),
    });
  const match = startMatch(shifted(1), { setup: { total: 0 } });
  match.play(0, { type: "add", amount: 1 });
  const marked = formatRecord(match);
  const unmarked = marked.replace(/,"(input|setupInput)":{[^}]*}/g, "");
  const differences = (game, content) => verify(openTimeline(game, { file: "x", content })).differences;

  test("a record keeps the input beside what the rules got", () => {
    const [header, step] = marked.split("\n", 2).map((line) => JSON.parse(line));
    expect(header).toMatchObject({ setup: { total: 1 }, setupInput: { total: 0 } });
    expect(step).toMatchObject({ command: { amount: 2 }, input: { amount: 1 } });
    expect(differences(shifted(1), marked)).toEqual([]);
  });

  test("verify sees that a transform has changed", () => {
    expect(differences(shifted(2), marked).map(({ kind }) => kind)).toEqual(["start", "event"]);
  });

  test("a line without its input is never transformed again, but gets the default of a new field", () => {
    expect(differences(shifted(1), unmarked)).toEqual([]);
    const game = shifted(1, { loud: z.boolean().default(true) });
    const refuse = (_, { loud }) => (loud ? undefined : { code: "quiet", message: "Speak up." });
    expect(differences({ ...game, refuse }, unmarked)).toEqual([]);
  });
});
