import { createHash } from "node:crypto";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { canonicalJson } from "@turnlog/base";
import { builtInGames, lanterns } from "turnlog/games";
import { openTimeline, readRecord, verify } from "turnlog/record";
import { describe, expect, test } from "vitest";
import { ROOT } from "./support/turnlog.ts";

const FOLDER = join(ROOT, "test/stored");

// Records of format 1, each with its steps and a digest of every state in it. Add rows; never change one or its file.
const STORED = [
  ["alpaca-emblem-fork.jsonl.gz", 110, "1855b1c06ba76abc"],
  ["alpaca-emblem-manual.jsonl.gz", 191, "917d7788ad0f5911"],
  ["alpaca-emblem.jsonl", 122, "fd68dda80e5db04f"],
  ["asteroids.jsonl.gz", 470, "a2eb624c44c01604"],
  ["connect-four-notes.jsonl", 7, "ddfeec8e4a133646"],
  ["connect-four.jsonl", 12, "b155d0ae376cac7d"],
  ["goofspiel.jsonl", 26, "ee80126b61afe42c"],
  ["harbour.jsonl.gz", 305, "3ea5370a629b37e6"],
  ["hearts-left.jsonl", 56, "8b7b404add7e5c5c"],
  ["hearts.jsonl.gz", 608, "7a4c55ebeec89c65"],
  ["kuhn-poker.jsonl", 2, "b727cfa9734c38d0"],
  ["lanterns.jsonl.gz", 47, "e7d4b6e9296db20b"],
  ["leduc-poker.jsonl", 5, "0c7bbe96ce5c612a"],
  ["squad-battle.jsonl.gz", 1386, "161a96e58143cd63"],
  ["tic-tac-toe.jsonl", 6, "0ff594588c0738f4"],
  ["titan-defense.jsonl.gz", 241, "0f392682823f2eeb"],
];

test("every stored record is tested, and every game has one", () => {
  const files = STORED.map(([file]) => file);
  expect(
    readdirSync(FOLDER)
      .filter((name) => name.includes(".jsonl"))
      .sort(),
  ).toEqual(files.toSorted());
  const named = files.map((file) => readRecord(join(FOLDER, file)).header.game);
  expect(new Set(named)).toEqual(new Set(builtInGames.map(({ name }) => name)));
});

test("a stored record keeps its bots' notes", () => {
  const { note } = readRecord(join(FOLDER, "connect-four-notes.jsonl")).step(1);
  expect([note.value, note.candidates[0]]).toEqual([
    0.6719,
    { command: { type: "drop", column: 3 }, value: 0.6719, visits: 64 },
  ]);
});

test("a stored record says who left, and what each seat saw in fog", () => {
  const { departures } = readRecord(join(FOLDER, "hearts-left.jsonl"));
  expect(departures).toMatchObject([{ player: 1, step: 16, cause: "fault", reason: "It threw Error: out of ideas" }]);
  const timeline = openTimeline(lanterns, join(FOLDER, "lanterns.jsonl.gz"));
  const events = Array.from({ length: timeline.length }, (_, index) => timeline.step(index + 1).events).flat();
  const seenBy = (seat) => events.filter((event) => lanterns.viewEvent(event, seat)).length;
  expect([events.length, seenBy(0), seenBy(1)]).toEqual([184, 156, 151]);
});

describe.each(STORED)("%s", (file, steps, digest) => {
  const open = () => {
    const path = join(FOLDER, file);
    const { header } = readRecord(path);
    return openTimeline(
      builtInGames.find(({ name }) => name === header.game),
      path,
    );
  };

  test("opens to the same states", () => {
    const timeline = open();
    const states = createHash("sha256");
    for (let step = 0; step <= timeline.length; step++) states.update(canonicalJson(timeline.stateAt(step)));
    expect([timeline.length, states.digest("hex").slice(0, 16), timeline.warnings]).toEqual([steps, digest, []]);
  });

  test("verifies", () => {
    expect(verify(open())).toEqual({ ok: true, differences: [], inherited: [] });
  });
});
