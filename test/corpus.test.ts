import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import pig from "@turnlog/fixtures/pig";
import { startMatch } from "turnlog";
import { verifyRecords } from "turnlog/check";
import { formatRecord, readRecord } from "turnlog/record";
import { describe, expect, test } from "vitest";
import { PIG, project } from "./support/turnlog.ts";

/** Each door has a rule of its own, and a match opens only one. */
const DOORS = `import { defineGame, z } from "turnlog";
function prize(door, luck) {
  if (door === 0) return 100;
  if (door === 1) return luck === 3 ? 101 : 102;
  return luck > 1 && door === 2 ? 103 : 104;
}
export default defineGame({
  name: "doors",
  rulesVersion: 1,
  schemas: {
    setup: z.object({}),
    command: z.object({ type: z.literal("open"), door: z.int().min(0).max(3) }),
    event: z.object({ type: z.literal("won"), gold: z.int() }),
  },
  players: () => 1,
  start: () => ({ gold: 0 }),
  active: () => [0],
  legal: () => [0, 1, 2, 3].map((door) => ({ type: "open", door })),
  resolve: ({ emit, random }, { door }) => emit({ type: "won", gold: prize(door, random.int(1, 3)) }),
  reduce(state, { gold }) {
    if (gold < 0) throw new Error("a debt");
    state.gold = gold;
  },
  outcome: ({ gold }) => (gold ? { winners: [0], scores: [gold] } : undefined),
});
`;

const withGame = (source) => project({ "game.ts": source, "package.json": '{ "turnlog": { "games": ["game.ts"] } }' });
const CHECK = ["check", "game.ts", "--seed", "1", "--runs", "60", "--corpus", "corpus"];

describe("check --corpus", () => {
  test("saves a few records that notice a change to any branch that the check reached", async () => {
    const { json, write } = withGame(DOORS);
    const { corpus, coverage } = await json(...CHECK);
    expect(corpus.files.length).toBeLessThanOrEqual(8);
    expect(coverage.unreached.map(({ line }) => line)).toEqual([21]);
    expect(await json("verify", "corpus")).toMatchObject({ ok: true, records: corpus.files.map((file) => ({ file })) });
    const changes = [
      ...[100, 101, 102, 103, 104].map((gold) => [String(gold), "7"]),
      ["luck > 1", "(luck > 1 || undefined.x)"],
    ];
    for (const [before, after] of changes) {
      write("game.ts", DOORS.replace(before, after));
      expect((await json("verify", "corpus")).ok, before).toBe(false);
    }
  });

  test("keeps what is in the folder, and adds only what that does not reach", async () => {
    const { json, write, read } = withGame(DOORS);
    const { files } = (await json(...CHECK)).corpus;
    const contents = files.map(read);
    expect((await json(...CHECK)).corpus).toEqual({ files, added: [], warnings: [] });
    write("game.ts", DOORS.replace("return 100", "return 99"));
    const { added, warnings } = (await json(...CHECK)).corpus;
    expect([added.length, warnings]).toEqual([1, [expect.stringContaining("differs under today's rules")]]);
    expect(files.map(read)).toEqual(contents);
  });

  test("saves nothing of a check that fails, and refuses a file", async () => {
    const { json, turnlog, folder } = withGame(DOORS.replace("return 100", "return -1"));
    expect(await json(...CHECK, "--bail")).toMatchObject({ ok: false, corpus: null });
    expect(readdirSync(folder)).not.toContain("corpus");
    expect(await turnlog("check", "game.ts", "--corpus", "game.ts")).toMatchObject({ status: 2, stdout: "" });
  });
});

describe("verify --update", () => {
  test("renews what differs, says what changed, and leaves the rest alone", async () => {
    const { json, turnlog, write, read } = withGame(DOORS);
    const { files } = (await json(...CHECK)).corpus;
    const contents = files.map(read);
    write("game.ts", DOORS.replace("return 100", "return 99"));
    const { status, stdout } = await turnlog("verify", "corpus", "--update");
    expect([status, stdout]).toEqual([
      0,
      expect.stringMatching(/gold was 100, and is now 99\.\n {2}Updated\..*100.*Now: .*99/),
    ]);
    expect(files.filter((file, index) => read(file) !== contents[index])).toHaveLength(1);
    expect((await json("verify", "corpus")).ok).toBe(true);
  });

  test("keeps a record whose command is now refused, one that breaks an invariant, and one that is cut off", async () => {
    const { json, turnlog, write, read } = withGame(DOORS);
    write("open.json", '{"type":"open","door":0}');
    await turnlog("run", "game.ts", "--commands", "open.json", "-o", "match.jsonl");
    const whole = read("match.jsonl");
    const cases = [
      [DOORS.replace("[0, 1, 2, 3]", "[1]"), whole, "is now refused (not-legal)"],
      [DOORS.replace("players:", "invariants: { poor: ({ gold }) => gold < 5 }, players:"), whole, '"poor" is broken'],
      [DOORS.replace("return 100", "return 99"), whole.slice(0, -20), "cut off"],
    ];
    for (const [source, record, reason] of cases) {
      write("game.ts", source);
      write("match.jsonl", record);
      expect(await json("verify", "match.jsonl", "--update")).toMatchObject({
        ok: false,
        records: [{ updated: false, kept: { step: 1, reason: expect.stringContaining(reason) } }],
      });
      expect(read("match.jsonl")).toBe(record);
    }
  });

  test("carries over names, notes, new dice, a seat that left, and compression", async () => {
    const { json, write, path } = withGame(PIG.replace(/resolve\((.*)\) {/, "$& random.float();"));
    let match = startMatch(pig, { seed: "a", names: ["Ann", "Bo"], setup: { goal: 1000 } });
    match.play(0, { type: "roll" }, { note: "lucky" });
    match = match.fork({ seed: "b" });
    match.leave({ player: 1, cause: "timeout" });
    write("match.jsonl.gz", gzipSync(formatRecord(match)));
    expect(await json("verify", "match.jsonl.gz", "--update")).toMatchObject({
      ok: true,
      records: [{ updated: true }],
    });
    const renewed = readRecord({ file: "match.jsonl", content: gunzipSync(readFileSync(path("match.jsonl.gz"))) });
    expect(renewed.step(1)).toMatchObject({ note: "lucky", draws: 2 });
    expect(renewed).toMatchObject({
      header: { names: ["Ann", "Bo"] },
      bases: [{ seed: "a" }, { seed: "b", step: 1 }],
      departures: [{ player: 1, cause: "timeout", step: 1 }],
    });
  });
});

test("verifyRecords passes a folder that holds, and names the step, a damaged file, or an empty folder", () => {
  const match = startMatch(pig, { seed: "a" });
  match.play(0, { type: "roll" });
  const { path, write } = project({ "corpus/one.jsonl": formatRecord(match), "empty/notes.txt": "" });
  verifyRecords(pig, path("corpus"));
  const changed = { ...pig, refuse: () => ({ code: "no", message: "Not today." }) };
  expect(() => verifyRecords(changed, path("corpus"))).toThrow(/one\.jsonl differs.*\n {2}step 1: .*Not today/);
  expect(() => verifyRecords(pig, path("empty"))).toThrow("holds no .jsonl");
  write("corpus/two.jsonl", "nonsense\n");
  expect(() => verifyRecords(pig, path("corpus"))).toThrow("two.jsonl");
});

test.each([[[]], [["--no-kit"]]])("new %j starts with a corpus that its rules pass", async (flags) => {
  const { json, read } = project();
  const { files } = await json("new", "Sea Race", ...flags);
  expect(files).toContain(join("corpus", "sea-race-1.jsonl"));
  expect(read("Sea Race/game.test.ts")).toContain('verifyRecords(game, new URL("corpus"');
  expect(await json("verify", "Sea Race/corpus", "--game", "Sea Race/game.ts")).toMatchObject({ ok: true });
});
