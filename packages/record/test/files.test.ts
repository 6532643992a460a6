import { existsSync, readdirSync, readlinkSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { gzipSync } from "node:zlib";
import { formatRecord, openTimeline, readRecord, recordMatch, resumeRecord } from "turnlog/record";
import { describe, expect, test } from "vitest";
import { endlessPig, pig, playOn, scratchFile } from "./support/records.ts";

const ACTS = {
  plays: (recorder) => playOn(recorder.match, 1),
  undoes: (recorder) => recorder.match.undo(),
  closes: (recorder) => recorder.close(),
};

describe.each([
  ["match.jsonl", false],
  ["match.jsonl.gz", false],
  ["match.jsonl.gz", true],
])("two writers on %s, durable: %s", (name, durable) => {
  test.each(Object.keys(ACTS))("the one that was replaced fails when it %s, and the other's record is whole", (act) => {
    const file = scratchFile(name);
    const first = recordMatch(endlessPig(5), file, { durable });
    const second = recordMatch(endlessPig(5), file, { durable, force: true });
    expect(() => ACTS[act](first)).toThrow("another program has replaced it");
    playOn(second.match, 3);
    first.close();
    playOn(second.match, 3);
    second.close();
    expect(readRecord(file)).toMatchObject({ length: 11, ending: { end: "stopped" }, warnings: [] });
    expect(readdirSync(dirname(file))).toEqual([name]);
  });
});

test("a writer whose file is removed or added to says so", () => {
  const [removed, added] = [0, 1].map(() => recordMatch(endlessPig(), scratchFile()));
  rmSync(removed.file);
  writeFileSync(added.file, "\n", { flag: "a" });
  expect(() => ACTS.plays(removed)).toThrow("moved or removed");
  expect(() => ACTS.plays(added)).toThrow("changed");
});

test("a resume does not drop the steps that another writer has added since", () => {
  const recorder = recordMatch(endlessPig(5), scratchFile());
  const timeline = openTimeline(pig, recorder.file);
  playOn(recorder.match, 1);
  expect(() => resumeRecord(timeline)).toThrow("another program has written to it since it was opened");
  recorder.close();
  expect(readRecord(recorder.file).length).toBe(6);
});

test("a file with the longest name is written and replaced", () => {
  const recorder = recordMatch(endlessPig(2), scratchFile("m".repeat(255)));
  recorder.match.undo();
  expect(readRecord(recorder.file).length).toBe(1);
});

describe("a large record", () => {
  const padded = (megabytes) =>
    formatRecord(endlessPig(3)).replace("\n", `\n${`${" ".repeat(2 ** 20)}\n`.repeat(megabytes)}`);
  const isOpen = (file) =>
    readdirSync("/proc/self/fd").some(
      (fd) => existsSync(`/proc/self/fd/${fd}`) && readlinkSync(`/proc/self/fd/${fd}`).startsWith(file),
    );
  const largeFile = (text = padded(17)) => {
    const file = scratchFile();
    writeFileSync(file, text);
    return file;
  };

  test("opens from a .gz that must be measured first, even one that is cut off", () => {
    const packed = gzipSync(padded(33), { level: 1 });
    expect(readRecord({ file: "whole", content: packed }).length).toBe(3);
    expect(readRecord({ file: "cut", content: packed.subarray(0, -4) }).length).toBe(3);
  });

  test.skipIf(!existsSync("/proc/self/fd"))("lets go of its file when it is closed, resumed or found damaged", () => {
    const file = largeFile();
    const timeline = openTimeline(pig, file);
    expect(isOpen(file)).toBe(true);
    timeline.close();
    timeline.close();
    expect(isOpen(file)).toBe(false);

    const resumed = openTimeline(pig, file);
    resumeRecord(resumed).close();
    expect([isOpen(file), resumed.step(3)]).toEqual([false, endlessPig(3).step(3)]);

    const damaged = largeFile(`${padded(17)}{}\n`);
    expect(() => readRecord(damaged)).toThrow("more after the closing line");
    expect(isOpen(damaged)).toBe(false);
  });

  test("says that it is closed when it is read after that", () => {
    const record = readRecord(
      largeFile(padded(0).replace('{"step":2', `${`${" ".repeat(2 ** 20)}\n`.repeat(17)}{"step":2`)),
    );
    record.close();
    expect(() => record.step(1)).toThrow("it has been closed");
  });
});
