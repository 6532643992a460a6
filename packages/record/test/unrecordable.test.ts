import { existsSync } from "node:fs";
import { defineGame, InputError, RuleError, startMatch, z } from "turnlog";
import { errorEnding } from "turnlog/bots";
import { checkGame } from "turnlog/check";
import {
  forkRecord,
  formatRecord,
  openTimeline,
  readRecord,
  recordMatch,
  UnrecordableError,
  verify,
} from "turnlog/record";
import { expect, test } from "vitest";
import { scratchFile } from "./support/records.ts";

const LINE = 16 * 2 ** 20;

/** The setup and each command say how much text to make, and a command may say the outcome. */
const scribe = defineGame({
  name: "scribe",
  rulesVersion: 1,
  schemas: {
    setup: z.object({ length: z.int().default(0), seats: z.int().default(1) }),
    command: z.looseObject({ type: z.string(), length: z.int().default(0), letter: z.string().default("x") }),
    event: z.any(),
  },
  players: ({ seats }) => seats,
  start: ({ length }) => ({ text: "x".repeat(length), outcome: null }),
  active: () => [0],
  legal: () => [{ type: "write" }],
  refuse: () => undefined,
  resolve: ({ emit }, { type, length, letter, outcome }) =>
    emit({ type: type === "untyped" ? undefined : "wrote", text: letter.repeat(length), outcome }),
  reduce(state, { text, outcome = null }) {
    state.text += text;
    state.outcome = outcome;
  },
  outcome: (state) => state.outcome ?? undefined,
});

test.each([
  [{ length: LINE }, "the first state and the setup: the line would be longer than the limit of 16 MiB"],
  [{ seats: 1001 }, "Cannot record 1,001 seats: the limit is 1,000."],
])("a match with the setup %j is refused before a file is made", (setup, message) => {
  const [match, file] = [startMatch(scribe, { setup }), scratchFile()];
  expect(() => recordMatch(match, file)).toThrow(message);
  expect(existsSync(file)).toBe(false);
  expect(() => formatRecord(match)).toThrow(UnrecordableError);
});

test.each([
  [{ type: "write", length: LINE / 2, letter: "é" }, "step 2: the line would be longer"],
  [{ type: "untyped" }, "events is not a list of objects with a type"],
  [{ type: "end", outcome: { winners: [-1] } }, 'the outcome {"winners":[-1]}: winners[0]'],
  [{ type: "end", outcome: { winners: ["Ana"] } }, "winners[0]"],
  [{ type: "end", outcome: { winner: 0 } }, "winners"],
  [{ type: "end", outcome: { winners: [0], scores: [null] } }, "scores[0]"],
])("the step %j is not played, nobody hears of it, and the match goes on", (command, message) => {
  const recorder = recordMatch(startMatch(scribe), scratchFile());
  const { match } = recorder;
  const heard = [];
  match.subscribe(({ step }) => heard.push(step.step));
  match.play(0, { type: "write", length: 1 });
  const unrecorded = match.fork();
  expect(() => match.play(0, command)).toThrow(RuleError);
  expect(() => match.play(0, command)).toThrow(message);
  expect([match.stepCount, match.outcome]).toEqual([1, undefined]);
  match.play(0, { type: "write", length: 2 });
  recorder.close();
  expect(heard).toEqual([1, 2]);
  expect(openTimeline(scribe, recorder.file).stateAt(2).text).toBe("xxx");

  unrecorded.play(0, command);
  expect(() => formatRecord(unrecorded)).toThrow(message);
  expect(() => recordMatch(unrecorded, scratchFile())).toThrow(UnrecordableError);
});

test("the writer's limit on a line is the reader's, to the byte", () => {
  const start = (length) => startMatch(scribe, { seed: "1", setup: { length } });
  const spare = LINE - formatRecord(start(10_000_000)).indexOf("\n");
  const content = formatRecord(start(10_000_000 + spare));
  expect(readRecord({ file: "full", content }).length).toBe(0);
  expect(() => formatRecord(start(10_000_001 + spare))).toThrow(UnrecordableError);
});

test("a fork whose state has outgrown a line is refused before a file is made", () => {
  const match = startMatch(scribe);
  for (const length of [LINE / 2, LINE / 2]) match.play(0, { type: "write", length });
  const [timeline, file] = [openTimeline(scribe, { file: "long", content: formatRecord(match) }), scratchFile()];
  expect(() => forkRecord(timeline, file, { seed: "new" })).toThrow("Cannot record the state at step 2");
  expect(existsSync(file)).toBe(false);
});

test("whatever an error holds, its record closes and opens", () => {
  const match = startMatch(scribe);
  match.play(0, { type: "end", outcome: { winners: [0.5] } });
  const long = "x".repeat(LINE);
  const content = formatRecord(match, { end: "error", reason: long, player: -1, command: { type: long } });
  expect(readRecord({ file: "error", content }).ending).toEqual({ end: "error", reason: expect.stringMatching(/x…$/) });
});

test("an ending that a reader would refuse leaves a record that still opens", () => {
  const recorder = recordMatch(startMatch(scribe), scratchFile());
  recorder.match.play(0, { type: "write" });
  expect(() => recorder.close({ end: "won" })).toThrow(InputError);
  expect(readRecord(recorder.file).length).toBe(1);
});

test("an event with a required field that is undefined is read back, though JSON drops the field", () => {
  const withEvent = (field) => ({
    ...scribe,
    schemas: { ...scribe.schemas, event: z.object({ type: z.string(), text: z.string(), outcome: field }) },
  });
  const match = startMatch(withEvent(z.unknown()));
  match.play(0, { type: "write", length: 1 });
  const input = { file: "match", content: formatRecord(match) };
  expect(openTimeline(match.game, input).matchAt().state.text).toBe("x");
  expect(() => openTimeline(withEvent(z.int()), input)).toThrow("outcome: missing");
});

test("the record of a match that ended at a refused step verifies", () => {
  const recorder = recordMatch(startMatch(scribe), scratchFile());
  try {
    recorder.match.play(0, { type: "write", length: LINE });
  } catch (error) {
    recorder.close(errorEnding(error));
  }
  const timeline = openTimeline(scribe, recorder.file);
  expect([timeline.record.ending.end, verify(timeline).ok]).toEqual(["error", true]);
});

test("a broken law is reported even if its match cannot be recorded", async () => {
  const game = { ...scribe, players: () => 1001, invariants: { never: () => false } };
  const { failure } = await checkGame(game, { seed: "1", runs: 1, maxSteps: 1 }).catch((error) => error);
  expect(failure).toMatchObject({ message: expect.stringContaining("never"), record: undefined });
});
