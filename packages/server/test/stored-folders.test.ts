import { cpSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { connect, emptyFolder } from "./client.ts";

// Folders that servers left when they were killed, each with its matches' tokens beside it. Add; never change one.
// "first" is from before there were spectators, bots, clocks or receipts.
function open(name) {
  const stored = fileURLToPath(new URL(`../../../test/stored/served/${name}`, import.meta.url));
  const dir = emptyFolder();
  cpSync(stored, dir, { recursive: true });
  return { ...connect({ dir }), ...JSON.parse(readFileSync(`${stored}.json`, "utf8")) };
}

describe.each(["first", "with-seats"])("the folder %s", (name) => {
  test("goes on with its tokens and revisions, and tells a client of the undos in it", () => {
    const { bearer, logged, undone } = open(name);
    const { match, tokens } = undone;
    const seat = bearer(tokens.seats[0]);
    expect(seat("view", { match })).toMatchObject({ revision: 6, step: 2, active: [0, 1] });
    expect(seat("play", { match, command: { type: "bid", card: 5 } })).toEqual({ ok: true, revision: 7, step: 3 });
    expect(seat("events", { match, sinceRevision: 3 }).from).toBeLessThanOrEqual(2);
    expect(seat("events", { match, sinceRevision: 6 }).from).toBe(2);
    expect(bearer(tokens.host)("undo", { match })).toEqual({ ok: true, revision: 8, step: 2 });
    expect(logged).toEqual([]);
  });

  test("keeps a match that is over", () => {
    const { bearer, ended } = open(name);
    const seen = bearer(ended.tokens.seats[1])("view", { match: ended.match });
    expect(seen).toMatchObject({ revision: 2, legal: [], outcome: { winners: [expect.any(Number)] } });
  });
});

test("the folder with-seats keeps its receipts, forfeit, spectators and bot", async () => {
  const { bearer, undone, ended, withBot } = open("with-seats");
  const again = { match: undone.match, command: { type: "bid", card: 3 }, requestId: "bid 3" };
  expect(bearer(undone.tokens.seats[0])("play", again)).toEqual({ ok: true, revision: 3, step: 3 });
  expect(bearer(ended.tokens.spectator)("view", { match: ended.match }).forfeited).toBe(1);
  const [seat, match] = [bearer(withBot.tokens.seats[0]), withBot.match];
  seat("play", { match, command: { type: "mark", cell: 4 } });
  expect((await seat("wait", { match })).step).toBe(2);
});
