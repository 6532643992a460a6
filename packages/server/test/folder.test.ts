import { appendFileSync, cpSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { readRecord } from "turnlog/record";
import { describe, expect, onTestFinished, test } from "vitest";
import { MAX_FINISHED } from "../src/limits.ts";
import { connect, emptyFolder, ROLL, roll } from "./client.ts";

const STORAGE_FAILED = -32005;

async function stored(game = "pig", params = {}) {
  const dir = emptyFolder();
  const client = connect({ dir });
  const { match, tokens } = await client.bearer()("create", { game, seed: "1", ...params });
  const restart = async (meanwhile = () => {}) => {
    await client.server.close();
    await meanwhile();
    return connect({ dir });
  };
  const [record, journal] = [".jsonl", ".journal"].map((suffix) => join(dir, match + suffix));
  return { ...client, dir, match, tokens, restart, record, journal };
}

function edit(file, change) {
  writeFileSync(file, change(readFileSync(file, "utf8")));
}

function textIn(dir) {
  const files = readdirSync(dir, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return files.map(({ parentPath, name }) => readFileSync(join(parentPath, name), "utf8")).join();
}

test("a step is in the record when it is acknowledged, and no token, code or key is in any file", async () => {
  const { call, bearer, dir, match, tokens, record } = await stored();
  await roll(call, match, 3);
  expect(readRecord(record).length).toBe(3);
  const [key, friend] = ["the key of the creator", "the key of the friend"];
  const started = await bearer()("start", { game: "pig", key, seats: [{ kind: "me" }, { kind: "friend" }] });
  const { invitations, spectatorToken } = await bearer(started.tokens[0])("info", { match: started.match, key });
  const joined = await bearer()("join", { match: started.match, code: invitations[0].code, key: friend });
  const secrets = [
    tokens.host,
    ...tokens.seats,
    key,
    friend,
    invitations[0].code,
    spectatorToken,
    ...started.tokens,
    ...joined.tokens,
  ];
  for (const secret of secrets) expect(textIn(dir)).not.toContain(secret);
});

test("a half-written commit is dropped, and a record that fell behind is written again", async () => {
  const { call, match, record, journal, restart } = await stored();
  await roll(call, match, 5);
  const after = await restart(() => {
    appendFileSync(journal, '{"version":7,"at');
    edit(record, (text) => text.replace(/\{"step":5.*/s, '{"step":5,"pla'));
  });
  expect(readRecord(record).length).toBe(5);
  expect(await roll(after.call, match)).toEqual({ ok: true, revision: 6, step: 6 });
  await after.server.close();
  expect(readRecord(record)).toMatchObject({ length: 6, ending: { end: "stopped" } });
});

test("a finished match has its closing line at once, and can still be undone", async () => {
  const { call, match, record } = await stored("kuhn-poker");
  for (const player of [0, 1]) await call("play", { match, player, command: { type: "bet" } });
  expect(readRecord(record).ending.end).toBe("finished");
  expect(await call("undo", { match })).toEqual({ ok: true, revision: 3, step: 1 });
  expect(readRecord(record)).toMatchObject({ length: 1, ending: undefined });
});

test("a closed match leaves only its record", async () => {
  const { call, dir, match, record, restart } = await stored();
  await roll(call, match);
  const sent = await call("record", { match });
  await call("close", { match });
  await restart(() => expect(readdirSync(dir)).toEqual([`${match}.jsonl`]));
  expect(readFileSync(record, "utf8")).toBe(sent.record);
});

test.each([
  ["a damaged line", (text) => text.replace('{"version":2', "junk"), /line 2: the line is damaged/],
  ["a lost line", (text) => text.replace(/\{"version":2.*\n/, ""), /commit 2 is missing/],
])("a journal with %s is reported and kept, and harms no other match", async (_, damage, reason) => {
  const { call, match, journal, restart } = await stored();
  const other = await call("create", { game: "pig" });
  await roll(call, match, 3);
  const after = await restart(() => edit(journal, damage));
  const damaged = readFileSync(journal, "utf8");
  expect(after.logged).toEqual([expect.stringMatching(reason)]);
  expect((await after.call("play", { match, player: 0, command: ROLL })).error.code).toBe(-32001);
  expect((await roll(after.call, other.match)).ok).toBe(true);
  expect(readFileSync(journal, "utf8")).toBe(damaged);
});

test("a change that cannot be written has not happened, and neither has its receipt", async () => {
  const { call, dir, match, journal } = await stored();
  await roll(call, match);
  const [player] = (await call("view", { match, player: 0 })).active;
  const play = () => call("play", { match, player, command: ROLL, requestId: "a" });
  renameSync(journal, `${journal}.away`);
  for (const { error } of [await play(), await call("undo", { match })]) {
    expect(error).toEqual({ code: STORAGE_FAILED, message: expect.not.stringContaining(dir) });
  }
  expect(await call("view", { match, player: 0 })).toMatchObject({ revision: 1, step: 1 });
  renameSync(`${journal}.away`, journal);
  expect(await play()).toEqual({ ok: true, revision: 2, step: 2 });
});

test("the time during which no server runs is nobody's", async () => {
  const { call, match, restart } = await stored("kuhn-poker", { timeLimit: { turnMs: 1000 } });
  await call("view", { match, player: 1 });
  await call("play", { match, player: 0, command: { type: "bet" } });
  const after = await restart(() => sleep(1100));
  expect((await after.call("play", { match, player: 1, command: { type: "bet" } })).ok).toBe(true);
});

test.for(["in memory", "in a folder"])("%s, the match that ended first is closed when too many have", async (where) => {
  const limits = { ...MAX_FINISHED };
  Object.assign(MAX_FINISHED, { inMemory: 1, inFolder: 1 });
  onTestFinished(() => void Object.assign(MAX_FINISHED, limits));
  const dir = where === "in a folder" ? emptyFolder() : undefined;
  const { call } = connect({ dir });
  const ids = [];
  for (const _ of [1, 2, 3]) ids.push((await call("create", { game: "kuhn-poker" })).match);
  for (const match of [ids[1], ids[0]]) await call("resign", { match, player: 0 });
  expect((await call("wait", { match: ids[1], player: 0, afterRevision: 1 })).error.code).toBe(-32001);
  expect((await call("list")).matches.map(({ match }) => match)).toEqual([ids[0], ids[2]]);
  if (dir) expect(readRecord(join(dir, `${ids[1]}.jsonl`)).ending.end).toBe("forfeit");
});

test("two servers cannot share a folder, but a dead one's lock does not count", async () => {
  const { dir, restart } = await stored();
  expect(() => connect({ dir })).toThrow(/in use by another server/);
  await restart(() => writeFileSync(join(dir, "server.lock"), `${process.pid} 1\n`));
  expect(readdirSync(dir).filter((name) => name.endsWith(".lock"))).toEqual([
    expect.stringMatching(/^server\.\w+\.lock$/),
  ]);
});

// Folders that servers left when they were killed, each with its matches' tokens beside it. Add; never change one.
// "first" is from before there were spectators, bots, clocks or receipts.
function open(name, prepare = () => {}) {
  const folder = fileURLToPath(new URL(`../../../test/stored/served/${name}`, import.meta.url));
  const dir = emptyFolder();
  cpSync(folder, dir, { recursive: true });
  const secrets = JSON.parse(readFileSync(`${folder}.json`, "utf8"));
  prepare(dir, secrets);
  return { ...connect({ dir }), dir, ...secrets };
}

describe.each(["first", "with-seats"])("the stored folder %s", (name) => {
  test("goes on with its tokens and revisions, and tells a client of the undos in it", async () => {
    const { bearer, logged, undone } = open(name);
    const { match, tokens } = undone;
    const seat = bearer(tokens.seats[0]);
    expect(await seat("view", { match })).toMatchObject({ revision: 6, step: 2, active: [0, 1] });
    expect(await seat("play", { match, command: { type: "bid", card: 5 } })).toEqual({
      ok: true,
      revision: 7,
      step: 3,
    });
    expect((await seat("events", { match, sinceRevision: 3 })).from).toBeLessThanOrEqual(2);
    expect((await seat("events", { match, sinceRevision: 6 })).from).toBe(2);
    expect(await bearer(tokens.host)("undo", { match })).toEqual({ ok: true, revision: 8, step: 2 });
    expect(logged).toEqual([]);
  });

  test("keeps a match that is over", async () => {
    const { bearer, ended } = open(name);
    const seen = await bearer(ended.tokens.seats[1])("view", { match: ended.match });
    expect(seen).toMatchObject({ revision: 2, legal: [], outcome: { winners: [expect.any(Number)] } });
  });
});

test("the stored folder with-seats keeps its receipts, forfeit, spectators and bot", async () => {
  const { bearer, undone, ended, withBot } = open("with-seats");
  const again = { match: undone.match, command: { type: "bid", card: 3 }, requestId: "bid 3" };
  expect(await bearer(undone.tokens.seats[0])("play", again)).toEqual({ ok: true, revision: 3, step: 3 });
  expect((await bearer(ended.tokens.spectator)("view", { match: ended.match })).forfeited).toBe(1);
  const [seat, match] = [bearer(withBot.tokens.seats[0]), withBot.match];
  await seat("play", { match, command: { type: "mark", cell: 4 } });
  expect((await seat("wait", { match })).step).toBe(2);
});

test("a stored match that cannot be read is reported, and left for when it is mended", () => {
  const { dir, logged, undone } = open("first", (dir, { undone }) => rmSync(join(dir, `${undone.match}.jsonl`)));
  expect(logged).toEqual([expect.stringContaining(`${undone.match} cannot go on`)]);
  expect(readdirSync(dir)).toContain(`${undone.match}.open.json`);
});

test("a stored folder of web keeps its links, rematch and clocks, and no longer holds a token", async () => {
  const { bearer, dir, logged, key, friendKey, finished, rematch, invited } = open("web-rematch");
  const [ana, bo] = finished.tokens.map(bearer);
  expect((await bo("view", { match: finished.match })).outcome).not.toBeNull();
  expect((await bo("rematch", { match: finished.match })).match).toBe(rematch.match);
  for (const seat of [bo, bearer(rematch.tokens[1])])
    expect((await seat("info", { match: rematch.match })).seat).toBe(1);
  expect((await ana("play", { match: rematch.match, command: { type: "bet" } })).ok).toBe(true);
  const again = await bearer()("join", { match: finished.match, code: finished.code, key: friendKey });
  expect((await bearer(again.tokens[0])("info", { match: finished.match })).seat).toBe(1);
  const [{ code }] = (await bearer(invited.token)("info", { match: invited.match, key })).invitations;
  for (const link of [code, invited.code]) {
    expect((await bearer()("join", { match: invited.match, code: link, key: friendKey })).tokens).toHaveLength(1);
  }
  for (const secret of [...finished.tokens, ...rematch.tokens, invited.code]) expect(textIn(dir)).not.toContain(secret);
  expect(logged).toEqual([]);
});
