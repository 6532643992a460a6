// A folder and a database as running servers had them, each with the tokens of its matches. Add; never change one.

import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { POSTGRES, startPostgres } from "@turnlog/fixtures/postgres";
import pg from "pg";
import { ticTacToe } from "turnlog/games";
import { openTimeline, readRecord, verify } from "turnlog/record";
import { expect, onTestFinished, test } from "vitest";
import { exportRecords } from "../src/storage/transfer.ts";
import { connect, emptyFolder, listener } from "./client.ts";

const STORED = fileURLToPath(new URL("../../../test/stored/served", import.meta.url));
const BANK_MS = 14 * 24 * 3_600_000;
const bid = (card) => ({ type: "bid", card });

test("the stored folder of journals goes on", async () => {
  const dir = emptyFolder();
  cpSync(join(STORED, "journals"), dir, { recursive: true });
  const { closed } = await expectToGoOn({ dir }, "journals.json");
  expect(readRecord(join(dir, `${closed}.jsonl`)).ending.end).toBe("stopped");
});

test.skipIf(!POSTGRES && !process.env.TURNLOG_SKIP_NOTHING)("the stored database goes on", async () => {
  const postgres = await startPostgres();
  onTestFinished(postgres.remove);
  const database = postgres.newDatabase();
  const admin = new pg.Pool({ connectionString: database });
  await admin.query(readFileSync(join(STORED, "database.sql"), "utf8"));
  await admin.end();
  const { closed } = await expectToGoOn({ database }, "database.json");
  const dir = emptyFolder();
  await exportRecords(database, dir, [closed], {});
  expect(readRecord(join(dir, `${closed}.jsonl`)).ending.end).toBe("stopped");
});

async function expectToGoOn(place, tokensFile) {
  const stored = JSON.parse(readFileSync(join(STORED, tokensFile), "utf8"));
  const { key, friendKey, timed, finished, invited, hosted, closed } = stored;
  const client = connect(place);
  const as = (token, match) => (method, params) => client.bearer(token)(method, { match, ...params });

  // Bo has overrun one turn by a second or so, and Bo's clock is running.
  const [ana, bo] = timed.tokens.map((token) => as(token, timed.match));
  const { call, heard } = listener(client, timed.tokens[1]);
  await call("subscribe", { match: timed.match });
  expect(await ana("play", { command: bid(1), requestId: "bid 1" })).toEqual({ ok: true, revision: 1, step: 1 });
  const [{ step, names, timeLeftMs, bankMs }] = heard;
  expect([step, names, timeLeftMs[0]]).toEqual([3, ["Ana", "Bo"], null]);
  expect(BANK_MS - bankMs[1]).toSatisfy((spent) => spent > 1000 && spent < 2000);
  expect(timeLeftMs[1]).toBeLessThan(bankMs[1]);
  expect(await bo("play", { command: bid(4) })).toEqual({ ok: true, revision: 4, step: 4 });

  const [first, second] = finished.tokens.map((token) => as(token, finished.match));
  expect((await second("view")).outcome.winners).toHaveLength(1);
  const next = await first("rematch");
  expect((await as(finished.tokens[1], next.match)("info")).seat).toBe(1);

  const [{ code }] = (await as(invited.token, invited.match)("info", { key })).invitations;
  expect(code).toBe(invited.code);
  expect((await as(undefined, invited.match)("join", { code, key: friendKey })).tokens).toHaveLength(1);

  // The host has taken back the bot's first move, which it made again.
  const seat = as(hosted.seat, hosted.match);
  await seat("play", { command: (await seat("view")).legal[0], expectRevision: 4 });
  expect(await seat("wait")).toMatchObject({ revision: 6, step: 4 });
  const { record: content } = await as(hosted.host, hosted.match)("record");
  expect(verify(openTimeline(ticTacToe, { file: "sent", content })).differences).toEqual([]);

  const open = (await client.call("list")).matches.map(({ match }) => match);
  expect(open).toEqual([timed, finished, invited, hosted, next].map(({ match }) => match));
  expect(client.logged).toEqual([]);
  await client.server.close();
  return { closed };
}
