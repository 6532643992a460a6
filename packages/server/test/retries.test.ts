import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { connect, emptyFolder, ROLL, roll } from "./client.ts";

const bid = (card) => ({ type: "bid", card });

function stored(game, setup) {
  const dir = emptyFolder();
  const client = connect({ dir });
  const { match } = client.call("create", { game, setup, seed: "1" });
  const restart = (meanwhile = () => {}) => {
    client.server.close();
    meanwhile();
    return Object.assign(client, connect({ dir }));
  };
  return Object.assign(client, { match, restart, file: (suffix) => join(dir, match + suffix) });
}

test("four sealed bids with one requestId are all accepted, and none twice, even after a restart", () => {
  const table = stored("goofspiel", { players: 4 });
  const { match } = table;
  const bids = () =>
    [0, 1, 2, 3].map((player) => table.call("play", { match, player, command: bid(1), requestId: "a" }));
  const first = bids();
  expect(first).toEqual([1, 2, 3, 4].map((step) => ({ ok: true, revision: step, step })));
  expect(bids()).toEqual(first);
  table.restart();
  expect(bids()).toEqual(first);
  expect(table.call("view", { match, player: 0 }).step).toBe(4);
});

test("a refusal is given again too, though the command could now be played", () => {
  const table = stored("kuhn-poker");
  const { match } = table;
  const early = () => table.call("play", { match, player: 1, command: { type: "bet" }, requestId: 7 });
  const refused = early();
  expect(refused.refusal.code).toBe("not-your-turn");
  table.call("play", { match, player: 0, command: { type: "bet" } });
  table.restart();
  expect(early()).toEqual(refused);
});

test("returnView gives what view would, and a retry gives that of the first time", () => {
  const { call, match } = stored("goofspiel");
  const play = () => call("play", { match, player: 0, command: bid(2), requestId: "a", returnView: true });
  const first = play();
  expect(first).toEqual({ ok: true, ...call("view", { match, player: 0 }) });
  call("play", { match, player: 1, command: bid(3) });
  expect(play()).toEqual(first);
  for (const _ of [1, 2]) call("undo", { match });
  expect(play()).toEqual({ ok: true, revision: 1, step: 1 });
  expect(call("view", { match, player: 0 }).step).toBe(0);
});

test("a receipt whose step never reached the record does not pass for that of a later step", () => {
  const table = stored("pig");
  const { match, file } = table;
  const before = readFileSync(file(".jsonl"));
  const play = (requestId) => table.call("play", { match, player: 0, command: ROLL, requestId });
  play("lost");
  table.restart(() => writeFileSync(file(".jsonl"), before));
  roll(table.call, match);
  table.restart();
  expect(play("lost").revision).not.toBe(1);
});

test("an undo that fails between its writes does not raise the revision, now or after a restart", () => {
  const table = stored("pig");
  const { match, file } = table;
  const position = () => table.call("events", { match, player: 0, sinceRevision: 3 });
  roll(table.call, match, 3);
  renameSync(file(".jsonl"), file(".away"));
  expect(table.call("undo", { match }).error.code).toBe(-32005);
  renameSync(file(".away"), file(".jsonl"));
  expect(JSON.parse(readFileSync(file(".open.json"), "utf8")).undoing).toBe(3);
  expect(position()).toMatchObject({ revision: 3, step: 3, from: 3 });
  table.restart();
  expect(position()).toMatchObject({ revision: 3, step: 3, from: 3 });
  expect(table.call("undo", { match })).toEqual({ ok: true, revision: 4, step: 2 });
  roll(table.call, match);
  table.restart();
  expect(position()).toMatchObject({ revision: 5, step: 3, from: 2 });
});
