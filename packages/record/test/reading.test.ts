import { renameSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { InputError } from "turnlog";
import { formatRecord, openTimeline, RecordError, readRecord } from "turnlog/record";
import { describe, expect, test } from "vitest";
import { hashState } from "../src/format/lines.ts";
import { endlessPig, pig, playOn, scratchFile } from "./support/records.ts";

const match = endlessPig(70);
const CLEAN = formatRecord(match);
const LINES = CLEAN.trimEnd().split("\n");
const open = (content, game = pig) => openTimeline(game, { file: "m.jsonl", content });
const spliced = (...change) => `${LINES.toSpliced(...change).join("\n")}\n`;
const reversedKeys = (_, value) =>
  value && typeof value === "object" && !Array.isArray(value)
    ? Object.fromEntries(Object.entries(value).reverse())
    : value;

describe("a timeline", () => {
  test("gives every state and step of a long match, in any order", () => {
    const long = endlessPig();
    const states = [long.state];
    long.subscribe(() => states.push(long.state));
    const timeline = open(formatRecord(playOn(long, 600)));
    for (let step = 600; step >= 0; step--) expect(timeline.stateAt(step)).toEqual(states[step]);
    expect(long.steps.map(({ step }) => timeline.step(step))).toEqual(long.steps);
    expect(() => timeline.stateAt(601)).toThrow("m.jsonl has no step 601: it has 600 steps.");
  });

  test("folds only a few steps to seek, even once a large state has thinned its checkpoints", () => {
    let reduced = 0;
    const bulky = {
      ...pig,
      start: (setup) => ({ ...pig.start(setup), ballast: "x".repeat(20_000) }),
      reduce(state, event) {
        reduced++;
        pig.reduce(state, event);
      },
    };
    const long = endlessPig(9000, bulky);
    const timeline = open(formatRecord(long), bulky);
    reduced = 0;
    expect(timeline.stateAt(9000)).toEqual(long.state);
    expect(reduced).toBeLessThan(128);
  });

  test("gives the state between a step's events, and where turns end", () => {
    const timeline = open(CLEAN);
    const { step, player } = match.steps.find(({ command }) => command.type === "hold");
    expect(timeline.stateAt(step, 0)).toEqual(timeline.stateAt(step - 1));
    expect([timeline.stateAt(step, 1), timeline.stateAt(step, 2)]).toMatchObject([
      { pot: 0, turn: player },
      { turn: 1 - player },
    ]);
    expect(timeline.turnEnds).toContain(step);
  });

  test("warns when the hashes do not hold", () => {
    const timeline = open(CLEAN, { ...pig, reduce: (state, event) => pig.reduce(state, { ...event, score: 1 }) });
    expect(timeline.warnings).toEqual([
      expect.stringContaining("by step 64 the replayed state is not the recorded one"),
    ]);
  });
});

test("a hash is pinned, and ignores key order", () => {
  expect(hashState({ b: [1, { d: null, c: "é" }], a: 0.5 })).toBe("2b1e1aae618b0f50");
});

test.each([
  ["a BOM", `\ufeff${CLEAN}`],
  ["CRLF", CLEAN.replaceAll("\n", "\r\n")],
  ["blank lines", `\n${CLEAN.replaceAll("\n", "\n \r\n")}`],
  ["no last newline", CLEAN.trimEnd()],
  ["UTF-16 from PowerShell", Buffer.from(`\ufeff${CLEAN.replaceAll("\n", "\r\n")}`, "utf16le")],
  ["big-endian UTF-16", Buffer.from(`\ufeff${CLEAN}`, "utf16le").swap16()],
  ["gzip", gzipSync(CLEAN)],
  ["reordered keys", LINES.map((line) => JSON.stringify(JSON.parse(line), reversedKeys)).join("\n")],
  ["fields from the future", CLEAN.replaceAll(/}$/gm, ',"note":1,"__proto__":{"end":"error"}}')],
])("a record with %s reads as a clean one", (_, content) => {
  const timeline = open(content);
  expect([timeline.stateAt(70), timeline.record.header.names, timeline.warnings]).toEqual([
    match.state,
    match.names,
    [],
  ]);
});

test.each([
  ["an empty file", " \n", "m.jsonl: the file is empty."],
  ["prose", "Dear diary\n", "line 1: this is not a turnlog record"],
  ["other JSON", '{\n  "name": "app"\n}\n', "line 1: this is not a turnlog record"],
  ["a picture", Buffer.from([0x89, 0x50, 0x4e, 0x47, 10, 0, 1]), "line 1: this is not a turnlog record"],
  ["half a header", CLEAN.slice(0, 30), "cut off within its header"],
  ["CR alone between lines", CLEAN.replaceAll("\n", "\r"), "its lines end in CR alone"],
  ["no header", spliced(0, 1), "line 1: the header is missing"],
  ["a newer format", CLEAN.replace('"turnlog":1', '"turnlog":2'), "in format 2, and this turnlog reads up to 1"],
  ["a damaged header", CLEAN.replace('"seed":"42",', ""), "line 1: the header is damaged: seed: missing"],
  ["a damaged line", spliced(5, 1, LINES[5].slice(0, 20)), "line 6: the line is damaged: it is not JSON."],
  ["a doubled line", spliced(5, 0, LINES[5]), "line 7: step 5 is doubled"],
  ["a missing line", spliced(5, 1), "line 6: step 5 is missing"],
  ["a missing last step", spliced(70, 1), "line 71: step 70 is missing"],
  ["a doubled header", spliced(0, 0, LINES[0]), "line 2: a second header"],
  ["two records in one file", CLEAN + CLEAN, "line 73: there is more after the closing line"],
  ["an unknown kind of line", spliced(3, 0, '{"chat":"hi"}'), "line 4: an unknown kind of line"],
  ["a seat that is not there", CLEAN.replace('"player":0', '"player":2'), "line 2: the match has no seat 2"],
  [
    "an event of another shape",
    CLEAN.replace('"face":', '"side":'),
    'line 2: step 1 cannot be replayed: its event "rolled"',
  ],
  ["a number too large", CLEAN.replace('"pot":0', '"pot":1e999'), "line 1: line.state.pot is Infinity"],
  [
    "deep nesting",
    spliced(3, 0, `{"step":3,"x":${"[".repeat(1e5)}${"]".repeat(1e5)}}`),
    "nests deeper than 100 levels",
  ],
  ["an endless line", spliced(3, 0, "x".repeat(2 ** 24 + 1)), "line 4: the line is longer than the limit of 16 MiB"],
  ["text in another encoding", Buffer.from(CLEAN.replace(" 🦙", ""), "latin1"), "it is not UTF-8 text"],
  ["another game", CLEAN.replace('"pig"', '"hog"'), 'this is a record of "hog", not "pig"'],
])("%s is refused by line", (_, content, message) => {
  expect(() => open(content)).toThrow(RecordError);
  expect(() => open(content)).toThrow(message);
});

test("a record cut off at any byte opens with all its whole steps", () => {
  const bytes = Buffer.from(formatRecord(endlessPig(6)));
  for (let length = bytes.indexOf("\n"); length < bytes.length - 1; length++) {
    const record = readRecord({ file: "m.jsonl", content: bytes.subarray(0, length) });
    expect(record.length).toBe(bytes.toString("utf8", 0, length + 1).split("\n").length - 2);
    expect(record.warnings).toHaveLength(1);
  }
});

test("whatever is done to its bytes, a record is refused, warned of, or ends in the right state", () => {
  const edit = fc.tuple(
    fc.nat(CLEAN.length),
    fc.nat(3),
    fc.oneof(fc.json({ maxDepth: 1 }), fc.string({ unit: "binary" }), fc.constantFrom("", "\n", "7", "-")),
  );
  const neverSilentlyWrong = fc.property(fc.array(edit, { minLength: 1, maxLength: 3 }), (edits) => {
    const content = edits.reduce((text, [at, drop, put]) => text.slice(0, at) + put + text.slice(at + drop), CLEAN);
    let timeline;
    try {
      timeline = open(content);
    } catch (error) {
      expect(error).toBeInstanceOf(InputError);
      return;
    }
    if (timeline.warnings.length === 0) expect(timeline.stateAt(timeline.length)).toEqual(match.state);
  });
  fc.assert(neverSilentlyWrong, { seed: 1, numRuns: 3000 });
});

describe("a large file, which stays on disk", () => {
  // Lines both shorter and longer than the reader's window.
  const padded = LINES.map((line, index) => line.replace(/}$/, `,"pad":"${"é".repeat(index % 2 ? 250_000 : 9000)}"}`));
  const saved = (content) => {
    const file = scratchFile();
    writeFileSync(file, content);
    return file;
  };

  test.each([
    ["plain", ""],
    ["with a BOM", "\ufeff"],
  ])("reads as a small one, %s", (_, start) => {
    const timeline = openTimeline(pig, saved(`${start}${padded.join("\r\n")}`));
    expect([timeline.warnings, timeline.stateAt(70)]).toEqual([[], match.state]);
    expect(match.steps.toReversed().map(({ step }) => timeline.step(step))).toEqual(match.steps.toReversed());
  });

  test("is refused by line, or opens when cut off", () => {
    expect(() => readRecord(saved(padded.toSpliced(60, 0, "{oops").join("\n")))).toThrow(
      "line 61: the line is damaged",
    );
    expect(() => readRecord(saved(`${LINES[0]}\n${"x".repeat(2 ** 25)}`))).toThrow("line 2: the line is longer");
    expect(readRecord(saved(padded.join("\n").slice(0, -9))).warnings).toEqual([
      expect.stringContaining("70 whole steps"),
    ]);
  });

  test("outlives being replaced, and says so if it is overwritten", () => {
    const [replaced, overwritten] = [saved(padded.join("\n")), saved(padded.join("\n"))];
    const records = [readRecord(replaced), readRecord(overwritten)];
    renameSync(saved(CLEAN), replaced);
    writeFileSync(overwritten, CLEAN);
    expect(records[0].step(30)).toEqual(match.steps[29]);
    expect(() => records[1].step(30)).toThrow("overwritten since it was opened");
  });
});
