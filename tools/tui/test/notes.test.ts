import fc from "fast-check";
import { startMatch } from "turnlog";
import { connectFour } from "turnlog/games";
import { formatRecord } from "turnlog/record";
import { expect, test } from "vitest";
import { textOf, widthOf } from "../src/text/row.ts";
import { recordOf, viewerOf } from "./support/screens.ts";

const drop = (column) => ({ type: "drop", column });

function recordWith(notes) {
  const match = startMatch(connectFour, { seed: "1" });
  for (const [index, note] of notes.entries()) match.play(index % 2, drop(index % 7), { note });
  return { file: "match.jsonl", content: formatRecord(match) };
}

const SEARCHED = {
  value: 0.25,
  candidates: [
    { command: drop(0), value: 0.25, visits: 900 },
    { command: drop(5), value: 0.125, visits: 1 },
  ],
};

test("the viewer shows a step's candidates, and the course of each seat's value", async () => {
  const viewer = viewerOf(connectFour, recordWith([SEARCHED, "a hunch", { value: 0.75 }, undefined]));
  expect(viewer.press("right")).toMatch(
    /Why: \w+, value 0\.250[\s\S]*▸ .*0 +0\.250 +900 visits[\s\S]*5 +0\.125 +1 visit/,
  );
  await viewer.sees(/Value ─+\n.*▁+█+/);
  expect(viewer.press("right")).toContain("a hunch");
  expect(viewer.press("right", "right")).toContain("No note on this step.");
  expect(viewer.press("b", "b")).not.toContain("Why");
});

test("a seat sees only its own notes, and the public none", () => {
  const record = recordWith(["red's plan", "yellow's plan"]);
  const plansSeenBy = (viewer) => {
    const screen = viewerOf(connectFour, record, { viewer });
    return (screen.press("right") + screen.press("right")).match(/\w+'s plan/g);
  };
  expect(["all", 1, "public"].map(plansSeenBy)).toEqual([["red's plan", "yellow's plan"], ["yellow's plan"], null]);
});

test("a record without notes has no room set aside for them", async () => {
  expect(viewerOf(connectFour, await recordOf(connectFour)).press("right")).not.toMatch(/Why|notes/);
});

test("any note is drawn as text within the screen", () => {
  const json = fc.oneof(fc.jsonValue({ stringUnit: "binary" }), fc.constant("\u001b[2J"));
  const command = fc.record({ type: fc.constantFrom("drop", "\u001b[2J"), column: json });
  const candidates = fc.array(fc.oneof(json, fc.record({ command, value: json, visits: json })));
  const notes = fc.oneof(json, fc.record({ value: json, candidates }));
  const holds = (note) => {
    const rows = viewerOf(connectFour, recordWith([note]), { at: 1 }).rows();
    expect(rows.map(widthOf)).toEqual(Array(23).fill(80));
    expect(rows.map(textOf).join("")).not.toContain("\u001b");
  };
  fc.assert(fc.property(notes, holds), { seed: 1, numRuns: 60 });
});
