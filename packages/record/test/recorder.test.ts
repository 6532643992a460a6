import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { startMatch } from "turnlog";
import { forkRecord, formatRecord, openTimeline, readRecord, recordMatch, resumeRecord } from "turnlog/record";
import { expect, test } from "vitest";
import { endlessPig, pig, playOn, scratchFile } from "./support/records.ts";

const text = (file) => readFileSync(file, "utf8");
const lines = (file) =>
  text(file)
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));

function recorded(steps, file = scratchFile()) {
  const recorder = recordMatch(endlessPig(), file);
  playOn(recorder.match, steps);
  return recorder;
}

test("a record is a header, a line a step and a closing line", () => {
  const match = startMatch(pig, { seed: "42", setup: { goal: 10 }, names: ["Ana", "Bo"] });
  const recorder = recordMatch(match, scratchFile());
  playOn(match, 1000);
  recorder.close();
  expect(text(recorder.file).split("\n")[0]).toBe(
    '{"turnlog":1,"game":"pig","rulesVersion":1,"seed":"42","random":"xor4096","setup":{"goal":10},"names":["Ana","Bo"],' +
      '"state":{"goal":10,"turn":0,"pot":0,"scores":[0,0]},"draws":0}',
  );
  const [, first, ...rest] = lines(recorder.file);
  expect(first).toEqual(match.steps[0]);
  expect(rest.at(-1)).toEqual({
    end: "finished",
    steps: match.stepCount,
    outcome: match.outcome,
    hash: expect.any(String),
  });
});

test("draws stands where the stream moved, and a hash on every 64th step", () => {
  const steps = lines(recorded(130).file).slice(1);
  expect(steps.every((step) => "draws" in step === (step.command.type === "roll"))).toBe(true);
  expect(steps.filter((step) => step.hash).map(({ step }) => step)).toEqual([64, 128]);
});

test("each step is in the file before play returns", () => {
  const record = readRecord(recorded(5).file);
  expect([record.length, record.ending]).toEqual([5, undefined]);
  expect(record.warnings[0]).toContain("has no closing line; its 5 whole steps can be read");
});

test("the bytes are the same whether written as the match goes, midway or afterwards", () => {
  const [live, late] = [recorded(100), recordMatch(endlessPig(70), scratchFile())];
  playOn(late.match, 30);
  for (const recorder of [live, late, live]) recorder.close();
  expect([text(live.file), text(late.file)]).toEqual(Array(2).fill(formatRecord(endlessPig(100))));
});

test("after an undo a new file holds exactly the steps that remain", () => {
  const recorder = recorded(66);
  const { ino } = statSync(recorder.file);
  recorder.match.undo();
  expect(statSync(recorder.file).ino).not.toBe(ino);
  for (let count = 0; count < 5; count++) recorder.match.undo();
  expect(readRecord(recorder.file).length).toBe(60);
  playOn(recorder.match, 10);
  recorder.close();
  expect(text(recorder.file)).toBe(formatRecord(endlessPig(70)));
});

test("a .gz is plain until it is closed", () => {
  const recorder = recorded(5, scratchFile("match.jsonl.gz"));
  expect([text(recorder.file)[0], readRecord(recorder.file).length]).toEqual(["{", 5]);
  recorder.close();
  expect(gunzipSync(readFileSync(recorder.file)).toString()).toBe(formatRecord(recorder.match));
});

test("no file is replaced without force", () => {
  const file = scratchFile();
  writeFileSync(file, "precious");
  expect(() => recordMatch(endlessPig(), file)).toThrow("already exists");
  expect(text(file)).toBe("precious");
  recordMatch(endlessPig(3), file, { force: true }).close();
  expect(readRecord(file).length).toBe(3);
});

test.skipIf(!existsSync("/dev/full"))("a full disk is named", () => {
  expect(() => recordMatch(endlessPig(), "/dev/full")).toThrow("Cannot write /dev/full: the disk is full.");
});

test("a record cut off mid-line resumes as an unbroken match, and can be undone past that point", () => {
  const file = scratchFile();
  writeFileSync(file, formatRecord(endlessPig(71)).split("\n").slice(0, 72).join("\n").slice(0, -20));
  const recorder = resumeRecord(openTimeline(pig, file));
  for (let count = 0; count < 10; count++) recorder.match.undo();
  playOn(recorder.match, 40);
  recorder.close();
  expect(text(file)).toBe(formatRecord(endlessPig(100)));
});

test("a fork with a new seed writes a rebase, which an undo past it takes away", () => {
  const original = recorded(30);
  original.close();
  const fork = forkRecord(openTimeline(pig, original.file), scratchFile(), { at: 10, seed: "new" });
  playOn(fork.match, 20);
  expect(lines(fork.file)[11]).toEqual({
    rebase: 10,
    rulesVersion: 1,
    seed: "new",
    draws: 0,
    state: endlessPig(10).state,
  });
  expect(openTimeline(pig, fork.file).matchAt().history).toEqual(fork.match.history);
  for (let count = 0; count < 21; count++) fork.match.undo();
  playOn(fork.match, 21);
  fork.close();
  expect(text(fork.file)).toBe(text(original.file));
});

test("a fork never goes over its original", () => {
  const { file } = recorded(3);
  expect(() => forkRecord(openTimeline(pig, file), file, { force: true })).toThrow("is the record being forked");
});

test("a forfeit keeps its reason, seat and command", () => {
  const recorder = recorded(3);
  const ending = { end: "forfeit", outcome: { winners: [1] }, reason: "illegal", player: 0, command: { type: "fly" } };
  recorder.close(ending);
  expect(readRecord(recorder.file).ending).toEqual(ending);
});
