import pig from "@turnlog/fixtures/pig";
import { startMatch } from "turnlog";
import { formatRecord } from "turnlog/record";
import { expect, test } from "vitest";
import { connect, ROLL, roll } from "./client.ts";

test("games lists what the server was started with", async () => {
  expect((await connect({ games: [pig] }).call("games")).games).toMatchObject([
    { name: "pig", rulesVersion: 1, schemas: { setup: { type: "object" } } },
  ]);
});

test("a served match is the one that the engine plays", async () => {
  const { call } = connect();
  const options = { seed: "42", setup: { goal: 50 }, names: ["Ana", "Bo"] };
  const { match } = await call("create", { game: "pig", ...options });
  const local = startMatch(pig, options);
  for (let step = 0; step < 10; step++) local.play(local.active[0], ROLL);
  expect(await roll(call, match, 10)).toEqual({ ok: true, revision: 10, step: 10 });
  const [player] = local.active;
  const seen = { view: local.state, active: [player], legal: local.legal(player), outcome: null };
  expect(await call("view", { match, player })).toEqual({ revision: 10, step: 10, ...seen });
  expect((await call("events", { match, player, since: 7 })).events).toEqual(local.events(player, 7));
  expect((await call("record", { match })).record).toBe(formatRecord(local));
});

test("a refusal is a result, and changes nothing", async () => {
  const { call } = connect();
  const { match } = await call("create", { game: "pig" });
  const refusalOf = (player, command) => call("play", { match, player, command });
  expect(await refusalOf(0, { type: "hold" })).toMatchObject({
    ok: false,
    revision: 0,
    refusal: { code: "empty-pot" },
  });
  expect((await refusalOf(1, ROLL)).refusal.code).toBe("not-your-turn");
  expect((await refusalOf(0, null)).refusal.code).toBe("invalid-command");
  expect((await refusalOf(0, undefined)).error.message).toBe("Bad params: command: missing");
  expect((await call("undo", { match })).refusal.code).toBe("nothing-to-undo");
});

test("a retry with expectRevision never plays twice, even after an undo", async () => {
  const { call } = connect();
  const { match } = await call("create", { game: "pig" });
  const play = () => call("play", { match, player: 0, command: ROLL, expectRevision: 0 });
  const undo = () => call("undo", { match, expectRevision: 1 });
  expect(await play()).toEqual({ ok: true, revision: 1, step: 1 });
  expect(await play()).toMatchObject({ ok: false, revision: 1, refusal: { code: "stale-revision" } });
  expect(await undo()).toEqual({ ok: true, revision: 2, step: 0 });
  expect([(await play()).refusal.code, (await undo()).refusal.code]).toEqual(["stale-revision", "stale-revision"]);
});

test("a fork goes its own way, from any step, with the same dice or new ones", async () => {
  const { call } = connect();
  const { match } = await call("create", { game: "pig", seed: 1 });
  await roll(call, match, 12);
  const replayed = async (options) => {
    const fork = (await call("fork", { match, at: 2, ...options })).match;
    await roll(call, fork, 10);
    return (await call("events", { match: fork, player: 0 })).events;
  };
  expect(await replayed({})).toEqual((await call("events", { match, player: 0 })).events);
  expect(await replayed({ seed: "2" })).not.toEqual(await replayed({}));
  expect((await call("fork", { match })).step).toBe(12);
  expect((await call("fork", { match, at: 13 })).error.message).toBe("Bad params: at: the match has 12 steps");
});

test("past the limit no match opens until one closes", async () => {
  const { call } = connect({ maxMatches: 1 });
  const { match } = await call("create", { game: "pig" });
  expect([(await call("create", { game: "pig" })).error.code, (await call("fork", { match })).error.code]).toEqual([
    -32003, -32003,
  ]);
  expect(await call("close", { match })).toEqual({ ok: true });
  expect((await call("view", { match, player: 0 })).error.code).toBe(-32001);
  expect((await call("create", { game: "pig" })).revision).toBe(0);
});

test("a rule that throws leaves its match as it was", async () => {
  const { call } = connect();
  const { match } = await call("create", { game: "brittle" });
  const { error } = await call("play", { match, player: 0, command: { type: "throw" } });
  expect(error).toEqual({ code: -32004, message: expect.stringContaining("Broken with swordfish") });
  expect(await call("play", { match, player: 0, command: { type: "pass" } })).toEqual({
    ok: true,
    revision: 1,
    step: 1,
  });
});
