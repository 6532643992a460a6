import fc from "fast-check";
import stringWidth from "string-width";
import { startMatch } from "turnlog";
import { connectFour } from "turnlog/games";
import { formatRecord } from "turnlog/record";
import { expect, test } from "vitest";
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
  const viewer = await viewerOf(connectFour, recordWith([SEARCHED, "a hunch", { value: 0.75 }, undefined]));
  expect(await viewer.press("right")).toMatch(
    /Why: \w+, value 0\.250[\s\S]*▸ .*0 +0\.250 +900 visits[\s\S]*5 +0\.125 +1 visit/,
  );
  await viewer.sees(/Value ─+\n.*▁+█+/);
  expect(await viewer.press("right")).toContain("a hunch");
  expect(await viewer.press("right", "right")).toContain("No note on this step.");
  expect(await viewer.press("b", "b")).not.toContain("Why");
});

test("a seat sees only its own notes, and the public none", async () => {
  const record = recordWith(["red's plan", "yellow's plan"]);
  const plansSeenBy = async (viewer) => {
    const screen = await viewerOf(connectFour, record, { viewer });
    return ((await screen.press("right")) + (await screen.press("right"))).match(/\w+'s plan/g);
  };
  expect([await plansSeenBy("all"), await plansSeenBy(1), await plansSeenBy("public")]).toEqual([
    ["red's plan", "yellow's plan"],
    ["yellow's plan"],
    null,
  ]);
});

test("a record without notes has no room set aside for them", async () => {
  expect(await (await viewerOf(connectFour, await recordOf(connectFour))).press("right")).not.toMatch(/Why|notes/);
});

test("any note is drawn as text within the screen", async () => {
  const json = fc.oneof(fc.jsonValue({ stringUnit: "binary" }), fc.constant("\u001b[2J"));
  const command = fc.record({ type: fc.constantFrom("drop", "\u001b[2J"), column: json });
  const candidates = fc.array(fc.oneof(json, fc.record({ command, value: json, visits: json })));
  const notes = fc.oneof(json, fc.record({ value: json, candidates }));
  const holds = async (note) => {
    const viewer = await viewerOf(connectFour, recordWith([note]), { at: 1 });
    const rows = viewer.text().split("\n");
    expect([rows.length, Math.max(...rows.map((row) => stringWidth(row)))]).toEqual([23, 80]);
    expect(viewer.raw()).not.toContain("\u001b[2J");
    viewer.close();
  };
  await fc.assert(fc.asyncProperty(notes, holds), { seed: 1, numRuns: 60 });
});
