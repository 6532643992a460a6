import { appendFileSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { kuhnPoker } from "turnlog/games";
import { readRecord } from "turnlog/record";
import { expect, test } from "vitest";
import { connect, emptyFolder, ROLL, roll } from "./client.ts";

const STORAGE_FAILED = -32005;

function stored(game = "pig") {
  const dir = emptyFolder();
  const client = connect({ dir });
  const { match, tokens } = client.bearer()("create", { game, seed: "1" });
  const restart = (meanwhile = () => {}, options = {}) => {
    client.server.close();
    meanwhile();
    return connect({ dir, ...options });
  };
  return { ...client, dir, match, tokens, restart, file: join(dir, `${match}.jsonl`) };
}

function edit(file, change) {
  writeFileSync(file, change(readFileSync(file, "utf8")));
}

test("a step is in the record when it is acknowledged, and no token is in any file", () => {
  const { call, dir, match, tokens, file } = stored();
  roll(call, match, 3);
  expect(readRecord(file).length).toBe(3);
  const everything = readdirSync(dir).map((name) => readFileSync(join(dir, name), "utf8"));
  for (const token of [tokens.host, ...tokens.seats]) expect(everything.join()).not.toContain(token);
});

test("a restart keeps the tokens, the dice and the revision, past a half-written line", () => {
  const { call, match, tokens, file, restart } = stored();
  roll(call, match, 5);
  call("undo", { match });
  const host = restart(() => edit(file, (text) => text.replace(/\{"end".*\n/, '{"step":5,"pla'))).bearer(tokens.host);
  expect(host("view", { match, player: 0 })).toMatchObject({ revision: 6, step: 4 });
  expect(roll(host, match, 6)).toEqual({ ok: true, revision: 12, step: 10 });
  const unbroken = connect().call;
  const twin = unbroken("create", { game: "pig", seed: "1" }).match;
  roll(unbroken, twin, 10);
  host("close", { match });
  expect(readFileSync(file, "utf8")).toBe(unbroken("record", { match: twin }).record);
});

test("a finished match has its closing line at once, and can still be undone", () => {
  const { call, match, file } = stored("kuhn-poker");
  for (const player of [0, 1]) call("play", { match, player, command: { type: "bet" } });
  expect(call("play", { match, player: 0, command: { type: "bet" } }).refusal.code).toBe("game-over");
  expect(readRecord(file).ending.end).toBe("finished");
  expect(call("undo", { match })).toEqual({ ok: true, revision: 3, step: 1 });
  expect(readRecord(file)).toMatchObject({ length: 1, ending: undefined });
});

test("a closed match leaves only its record, and does not come back", () => {
  const { call, dir, match, restart } = stored();
  call("close", { match });
  const after = restart(() => expect(readdirSync(dir)).toEqual([`${match}.jsonl`]));
  expect(after.call("view", { match, player: 0 }).error.code).toBe(-32001);
});

test.each([
  ["a damaged record", ".jsonl", (text) => text.replace('{"step":2', "junk"), STORAGE_FAILED, /line 3/],
  [
    "an edited record",
    ".jsonl",
    (text) => text.replace('"scores":[0,0]', '"scores":[9,0]'),
    STORAGE_FAILED,
    /replayed/,
  ],
  ["a damaged entry", ".open.json", () => "{", -32001, /open\.json is damaged/],
])("%s is reported and kept, and harms no other match", (_, suffix, damage, code, reason) => {
  const { call, dir, match, restart } = stored();
  const other = call("create", { game: "pig" }).match;
  roll(call, match, 3);
  const after = restart(() => edit(join(dir, match + suffix), damage));
  const damaged = readFileSync(join(dir, match + suffix), "utf8");
  expect(after.logged).toEqual([expect.stringMatching(reason)]);
  expect(after.call("play", { match, player: 0, command: ROLL }).error.code).toBe(code);
  expect(roll(after.call, other).ok).toBe(true);
  expect(readFileSync(join(dir, match + suffix), "utf8")).toBe(damaged);
});

test("a match whose game is not served waits for a server that has it", () => {
  const { dir, match, restart } = stored();
  const without = restart(undefined, { games: [kuhnPoker] });
  expect(without.logged).toEqual([expect.stringContaining('without its game, "pig"')]);
  without.server.close();
  expect(roll(connect({ dir }).call, match).ok).toBe(true);
});

test("after a failed write the match is where its file is", () => {
  const { call, dir, match, file } = stored();
  renameSync(file, `${file}.away`);
  const { error } = call("play", { match, player: 0, command: ROLL });
  expect(error).toEqual({ code: STORAGE_FAILED, message: expect.not.stringContaining(dir) });
  renameSync(`${file}.away`, file);
  expect(roll(call, match)).toEqual({ ok: true, revision: 1, step: 1 });
});

test("a record that is changed under the server is not written to, nor does the revision fall", () => {
  const { call, match, file } = stored();
  roll(call, match, 2);
  appendFileSync(file, "\n");
  expect(roll(call, match).error.code).toBe(STORAGE_FAILED);
  edit(file, (text) => text.replace(/\{"step":2.*/, ""));
  expect(call("view", { match, player: 0 }).error.code).toBe(STORAGE_FAILED);
});

test("two servers cannot share a folder", () => {
  const { dir } = stored();
  expect(() => connect({ dir })).toThrow(/in use by another server/);
});
