import pig from "@turnlog/fixtures/pig";
import { startMatch } from "turnlog";
import { formatRecord } from "turnlog/record";
import { expect, test } from "vitest";
import { connect, ROLL, roll } from "./client.ts";

test("games lists what the server was started with", () => {
  expect(connect({ games: [pig] }).call("games").games).toMatchObject([
    { name: "pig", rulesVersion: 1, schemas: { setup: { type: "object" } } },
  ]);
});

test("a served match is the one that the engine plays", () => {
  const { call } = connect();
  const options = { seed: "42", setup: { goal: 50 }, names: ["Ana", "Bo"] };
  const { match } = call("create", { game: "pig", ...options });
  const local = startMatch(pig, options);
  for (let step = 0; step < 10; step++) local.play(local.active[0], ROLL);
  expect(roll(call, match, 10)).toEqual({ ok: true, revision: 10, step: 10 });
  const [player] = local.active;
  const seen = { view: local.state, active: [player], legal: local.legal(player), outcome: null };
  expect(call("view", { match, player })).toEqual({ revision: 10, step: 10, ...seen });
  expect(call("events", { match, player, since: 7 }).events).toEqual(local.events(player, 7));
  expect(call("record", { match }).record).toBe(formatRecord(local));
});

test("a refusal is a result, and changes nothing", () => {
  const { call } = connect();
  const { match } = call("create", { game: "pig" });
  const refusalOf = (player, command) => call("play", { match, player, command });
  expect(refusalOf(0, { type: "hold" })).toMatchObject({ ok: false, revision: 0, refusal: { code: "empty-pot" } });
  expect(refusalOf(1, ROLL).refusal.code).toBe("not-your-turn");
  expect(refusalOf(0, null).refusal.code).toBe("invalid-command");
  expect(refusalOf(0, undefined).error.message).toBe("Bad params: command: missing");
  expect(call("undo", { match }).refusal.code).toBe("nothing-to-undo");
});

test("a retry with expectRevision never plays twice, even after an undo", () => {
  const { call } = connect();
  const { match } = call("create", { game: "pig" });
  const play = () => call("play", { match, player: 0, command: ROLL, expectRevision: 0 });
  const undo = () => call("undo", { match, expectRevision: 1 });
  expect(play()).toEqual({ ok: true, revision: 1, step: 1 });
  expect(play()).toMatchObject({ ok: false, revision: 1, refusal: { code: "stale-revision" } });
  expect(undo()).toEqual({ ok: true, revision: 2, step: 0 });
  expect([play().refusal.code, undo().refusal.code]).toEqual(["stale-revision", "stale-revision"]);
});

test("a fork goes its own way, from any step, with the same dice or new ones", () => {
  const { call } = connect();
  const { match } = call("create", { game: "pig", seed: 1 });
  roll(call, match, 12);
  const replayed = (options) => {
    const fork = call("fork", { match, at: 2, ...options }).match;
    roll(call, fork, 10);
    return call("events", { match: fork, player: 0 }).events;
  };
  expect(replayed({})).toEqual(call("events", { match, player: 0 }).events);
  expect(replayed({ seed: "2" })).not.toEqual(replayed({}));
  expect(call("fork", { match }).step).toBe(12);
  expect(call("fork", { match, at: 13 }).error.message).toBe("Bad params: at: the match has 12 steps");
});

test("past the limit no match opens until one closes", () => {
  const { call } = connect({ maxMatches: 1 });
  const { match } = call("create", { game: "pig" });
  expect([call("create", { game: "pig" }).error.code, call("fork", { match }).error.code]).toEqual([-32003, -32003]);
  expect(call("close", { match })).toEqual({ ok: true });
  expect(call("view", { match, player: 0 }).error.code).toBe(-32001);
  expect(call("create", { game: "pig" }).revision).toBe(0);
});

test("a rule that throws leaves its match as it was", () => {
  const { call } = connect();
  const { match } = call("create", { game: "brittle" });
  const { error } = call("play", { match, player: 0, command: { type: "throw" } });
  expect(error).toEqual({ code: -32004, message: expect.stringContaining("Broken with swordfish") });
  expect(call("play", { match, player: 0, command: { type: "pass" } })).toEqual({ ok: true, revision: 1, step: 1 });
});
