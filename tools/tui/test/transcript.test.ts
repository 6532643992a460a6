import dig from "@turnlog/fixtures/dig";
import { startMatch } from "turnlog";
import { formatRecord, openTimeline } from "turnlog/record";
import { expect, test } from "vitest";
import { followTranscript, transcript } from "../src/replay/transcript.ts";

function recordOf(...types) {
  const match = startMatch(dig, { seed: "1" });
  for (const type of types) match.play(match.active[0], { type });
  // A record that is still being written lacks its last line.
  const content = match.outcome ? formatRecord(match) : formatRecord(match).replace(/.*\n$/, "");
  const timeline = openTimeline(dig, { file: "dig.jsonl", content });
  return { record: timeline.record, timeline };
}

const textOf = (opened, viewer, last = opened.record.length) => [...transcript(opened, viewer, last)];

test("a seat's text is the same however many steps it did not see", () => {
  const [busy, idle] = [recordOf("dig", "dig", "done", "dig", "done"), recordOf("done", "dig", "done")];
  expect(textOf(busy, 1)).toEqual(textOf(idle, 1));
  expect(textOf(busy, 1).at(-1)).toMatch(/^step 3\/3 /);
  expect(textOf(busy, 1, 3).at(-1)).toBe("step 1/3");
  expect(textOf(busy, "all").at(-1)).toMatch(/^step 5\/5 /);
});

test("a seat that follows a record is told only of undoing steps that it saw", async () => {
  const last = recordOf("dig", "done", "done");
  async function* updates() {
    yield* [recordOf("dig"), recordOf("dig", "done", "dig"), last];
  }
  const lines = [];
  for await (const line of followTranscript(recordOf("dig", "dig"), updates(), 1)) lines.push(line);
  expect(lines.filter((line) => line.startsWith("Undone"))).toEqual(["Undone: back at step 1."]);
  expect(lines.slice(-3)).toEqual(textOf(last, 1).slice(-3));
});
