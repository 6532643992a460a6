import { gzipSync } from "node:zlib";
import pig from "@turnlog/fixtures/pig";
import { createRandom, startMatch } from "turnlog";
import { builtInGames, kuhnPoker } from "turnlog/games";
import { formatRecord } from "turnlog/record";
import { describe, expect, test } from "vitest";
import { PIG, project } from "./support/turnlog.ts";

function played(game, seed, steps) {
  const [match, random] = [startMatch(game, { seed }), createRandom(seed)];
  while (match.stepCount < steps && !match.outcome)
    match.play(match.active[0], random.pick(match.legal(match.active[0])));
  return match;
}

const match = played(pig, "1", 40);
const holds = match.steps.filter(({ command }) => command.type === "hold");
const withRecord = (files) =>
  project({
    "package.json": JSON.stringify({ turnlog: { games: ["pig.ts"] } }),
    "pig.ts": PIG,
    "a.jsonl": formatRecord(match),
    ...files,
  });

test("find lists its hits, and a slip is bad input", async () => {
  const { json, turnlog } = withRecord();
  expect(await json("find", "a.jsonl", 'command.type == "hold"')).toEqual({ steps: holds.map(({ step }) => step) });
  expect(await turnlog("find", "a.jsonl", "state.pott > 1")).toEqual({
    status: 2,
    stdout: "",
    stderr: 'turnlog: Bad expression: state never has a field "pott". Did you mean "pot"?\n',
  });
});

test("a long list loses its middle, unless --all", async () => {
  const { turnlog } = withRecord({ "long.jsonl": formatRecord(played(builtInGames[0], "1", 150)) });
  expect((await turnlog("find", "long.jsonl", "step > 0")).stdout).toMatch(
    /\n 50 .*\n… 50 more; --all prints them\n101 /,
  );
  expect((await turnlog("find", "long.jsonl", "step > 0", "--all")).stdout.match(/^ *\d+ {2}/gm)).toHaveLength(150);
});

test("why and show tell one story of a value", async () => {
  const { json } = withRecord();
  const [{ step, player, command, events }] = holds;
  const [path, score] = [`scores[${player}]`, events[0].score];
  expect((await json("why", "a.jsonl", path)).changes[0]).toMatchObject({
    step,
    command,
    event: events[0],
    before: 0,
    after: score,
  });
  expect((await json("show", "a.jsonl", "--at", step, "--changes")).changes).toContainEqual({
    path,
    before: 0,
    after: score,
  });
  expect((await json("show", "a.jsonl", "--at", step, "--path", path)).values).toEqual([
    { step: 0, value: 0 },
    { step, value: score },
  ]);
});

test("a seat is shown no secret by show", async () => {
  const { json } = withRecord({ "poker.jsonl": formatRecord(played(kuhnPoker, "1", 1)) });
  expect((await json("show", "poker.jsonl", "--path", "cards[1]", "--as", "0")).values).toEqual([
    { step: 0, value: null },
  ]);
});

test("diff exits 1 only if the records part", async () => {
  const { turnlog } = withRecord({ "b.jsonl": formatRecord(played(pig, "1", 25)) });
  expect(await turnlog("diff", "a.jsonl", "a.jsonl", "--json")).toMatchObject({
    status: 0,
    stdout: '{"firstDifferentStep":null,"changes":[]}\n',
  });
  expect(await turnlog("diff", "a.jsonl", "b.jsonl")).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/part at step 26\.\n.*\n {2}b\.jsonl {2}has ended/),
  });
});

describe("verify", () => {
  test("passes a record of each built-in game", async () => {
    const records = builtInGames.map((game) => [`all/${game.name}.jsonl`, formatRecord(played(game, "1", 130))]);
    const { status, stdout } = await withRecord(Object.fromEntries(records)).turnlog("verify", "all");
    expect([status, stdout]).toEqual([0, `${records.length} records: ${records.length} ok.\n`]);
  });

  test("goes through folders and past unreadable files, with the same results on any number of threads", async () => {
    const records = Array.from({ length: 140 }, (_, at) => [`old/${at}.jsonl`, formatRecord(played(pig, `${at}`, 4))]);
    const { turnlog } = withRecord({
      ...Object.fromEntries(records),
      "old/70.jsonl": "oops\n",
      "old/notes.txt": "not a record",
      "old/packed/a.jsonl.gz": gzipSync(formatRecord(match)),
      "pig.ts": PIG.replace("+ state.pot }", "+ state.pot + 1 }"),
    });
    const verify = (count) => turnlog("verify", "old", "gone", "--json", "--workers", count);
    const [alone, pooled] = [await verify("1"), await verify("2")];
    expect(pooled).toEqual(alone);
    expect(alone).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/70\.jsonl, line 1.*\n.*Cannot read gone/),
    });
    const results = JSON.parse(alone.stdout).records;
    expect(results.map(({ file }) => file)).toEqual([
      ...records.map(([file]) => file),
      "old/packed/a.jsonl.gz",
      "gone",
    ]);
    expect(results[70]).toMatchObject({ ok: false, differences: [], error: expect.any(String) });
    expect(results[140].differences).toMatchObject(
      holds.map(({ step, events: [{ score }] }) => ({
        step,
        path: "events[0].score",
        recorded: score,
        now: score + 1,
      })),
    );
  });

  test("shows a rule's own stack once, and keeps its words as text", async () => {
    const throwing = PIG.replace("} else {", '} else {\nthrow new Error("\\u001b[2Jboom");');
    const { status, stdout } = withRecord({ "pig.ts": throwing }).inProcessOfItsOwn("verify", "a.jsonl");
    expect(status).toBe(1);
    expect(stdout.match(/\\u001b\[2Jboom/g)).toHaveLength(holds.length);
    expect(stdout.match(/^ +at .*/gm)).toEqual([expect.stringContaining("pig.ts")]);
  });
});

test("what macOS and editors leave in a folder is not taken for records", async () => {
  const { json } = withRecord({ "._a.jsonl": "Mac OS X", ".#a.jsonl": "a lock", ".b.jsonl": formatRecord(match) });
  expect((await json("verify", ".")).records.map(({ file }) => file)).toEqual([".b.jsonl", "a.jsonl"]);
});
