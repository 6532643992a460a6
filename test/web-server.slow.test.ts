import { cpSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { ROOT, workspace } from "./support/turnlog.ts";
import { eventually } from "./support/waiting.ts";
import { callerOf, snapshotOf, startWeb } from "./support/web.ts";

const [ANA, BO] = ["the key of Ana's browser", "the key of Bo's browser"];
const WITH_A_FRIEND = { game: "kuhn-poker", seats: [{ kind: "me" }, { kind: "friend" }], key: ANA };
const seated = ({ match, tokens: [token] }) => ({ match, token });

function statusOf(url, headers) {
  return new Promise((resolve, reject) => {
    request(url, { headers }, (response) => resolve(response.resume().statusCode))
      .on("error", reject)
      .end();
  });
}

test("nobody at a shared match, its creator included, is given more than their own seat", async () => {
  const { url } = await startWeb(workspace(), "kuhn-poker");
  const call = callerOf(url);
  await expect(call("start", { ...WITH_A_FRIEND, seed: "1" })).rejects.toThrow("nobody may choose");
  const ana = seated(await call("start", WITH_A_FRIEND));
  const { match } = ana;
  const info = await call("info", { ...ana, key: ANA });
  const [{ code }] = info.invitations;
  await expect(call("subscribe", { match, token: code })).rejects.toThrow("not one of this match's");

  const bo = seated(await call("join", { match, code, key: BO }));
  expect(JSON.stringify(info)).not.toContain(bo.token);
  expect(seated(await call("join", { match, code, key: BO }))).toEqual(bo);
  await expect(call("join", { match, code, key: ANA })).rejects.toThrow("Another browser has taken this seat");

  for (const method of ["create", "fork", "record"]) await expect(call(method, ana)).rejects.toThrow("no such method");
  await expect(call("close", ana)).rejects.toThrow("needs the host's token");
  for (const player of [1, "all"]) await expect(call("subscribe", { ...ana, player })).rejects.toThrow("seat 0's");
  const spectator = { match, token: info.spectatorToken };
  await expect(call("play", { ...spectator, command: { type: "bet" } })).rejects.toThrow("spectator");
  await call("play", { ...ana, command: { type: "bet" } });
  await expect(call("undo", ana)).rejects.toThrow("Nobody may undo");
  await expect(call("rematch", ana)).rejects.toThrow("only after the end");
  await expect(call("replay", ana)).rejects.toThrow("only when the match is over");
  await expect(call("download", { ...spectator, format: "jsonl" })).rejects.toThrow("only when the match is over");

  await call("play", { ...bo, command: { type: "pass" } });
  expect((await call("replay", spectator)).tracks.map(({ viewer }) => viewer)).toEqual(["all", 0, 1, "public"]);
  const asHer = seated(await call("playFrom", { ...bo, at: 0, seat: 0, key: BO }));
  expect((await call("view", asHer)).legal).toHaveLength(2);
  const [hers, his] = [await call("rematch", ana), await call("rematch", bo)];
  expect(his.match).toBe(hers.match);
  expect((await call("info", { ...seated(hers), key: ANA })).invitations).toEqual([]);
  expect((await call("info", { ...seated(his), key: BO })).seat).toBe(1);

  expect(await statusOf(url, { origin: url.slice(0, -1) })).toBe(200);
  expect(await statusOf(url, { origin: "http://example.com" })).toBe(403);
  expect(await statusOf(url, { host: "example.com" })).toBe(403);
});

test("any parameters get an answer or a refusal, and the match goes on", async () => {
  const { url, run } = await startWeb(workspace(), "kuhn-poker");
  const call = callerOf(url);
  const ana = seated(await call("start", { ...WITH_A_FRIEND, turnMs: 600_000 }));
  const good = {
    preview: { game: "kuhn-poker", setup: {} },
    start: { ...WITH_A_FRIEND, setup: {}, turnMs: 1000 },
    join: { match: ana.match, code: "0", key: BO },
    summaries: { admissions: [] },
    info: { ...ana, key: ANA },
    prompt: { ...ana, cursor: { x: 0, y: 0 }, selection: {} },
    download: { ...ana, format: "html" },
  };
  const cases = fc.tuple(fc.constantFrom(...Object.keys(good)), fc.nat(), fc.jsonValue({ maxDepth: 2 }));
  for (const [method, index, value] of fc.sample(cases, { seed: 1, numRuns: 300 })) {
    const names = Object.keys(good[method]);
    const error = await call(method, { ...good[method], [names[index % names.length]]: value }).then(
      () => {},
      (error) => error,
    );
    expect(error?.code, `${method}: ${error}`).not.toBe(-32603);
  }
  expect(run.stderr).toBe("");
  expect((await call("play", { ...ana, command: { type: "bet" } })).ok).toBe(true);
});

test("a stored folder opens with its seats, and an invitation that is still to be taken", async () => {
  const space = workspace();
  cpSync(join(ROOT, "test/stored/web"), space.path("stored"), { recursive: true });
  const { url } = await startWeb(space, "kuhn-poker", "--dir", "stored");
  const call = callerOf(url);
  const bo = seated(
    await call("join", {
      match: "cfecde0a3c08213d",
      code: "ad85acf049a73dabae8ad3704f8c000f7f48f60d3f69a5da",
      key: BO,
    }),
  );
  expect((await snapshotOf(url, bo)).sentences).toMatchObject([{ events: ["First bets."] }]);
  expect(await call("play", { ...bo, command: { type: "bet" } })).toMatchObject({ ok: true, step: 2 });
});

// Only Linux has the whole of 127.0.0.0/8 on its loopback.
test.runIf(process.platform === "linux")("--host is the address that it listens on and answers to", async () => {
  const { url } = await startWeb(workspace(), "kuhn-poker", "--host", "127.0.0.2", "--allow-host", "games.example");
  expect(new URL(url).hostname).toBe("127.0.0.2");
  expect(await statusOf(url, { origin: url.slice(0, -1) })).toBe(200);
  expect(await statusOf(url, { host: "games.example" })).toBe(200);
  expect(await statusOf(url, { host: "other.example" })).toBe(403);
  expect(await callerOf(url)("start", WITH_A_FRIEND)).toHaveProperty("match");
});

async function withAFriend(call, plan) {
  const ana = seated(await call("start", { ...WITH_A_FRIEND, ...plan }));
  const [{ code }] = (await call("info", { ...ana, key: ANA })).invitations;
  return { ana, invite: async () => seated(await call("join", { match: ana.match, code, key: BO })) };
}

test("a friend is told neither the setup of a game with secrets, nor what its rules throw", async () => {
  const leaky = `import { InputError } from "turnlog";
    import { goofspiel } from "turnlog/games";
    export default { ...goofspiel, viewEvent(event, viewer) {
      if (event.card === 4 && viewer !== event.player) throw new InputError("Cannot hide " + JSON.stringify(event));
      return goofspiel.viewEvent(event, viewer);
    } };`;
  const { url } = await startWeb(workspace({ "leaky.ts": leaky }), "leaky.ts", "connect-four");
  const call = callerOf(url);
  const { ana, invite } = await withAFriend(call, { game: "goofspiel", setup: { cards: 5 } });
  const bo = await invite();
  expect((await call("info", { ...ana, key: ANA })).setup).toEqual({ cards: 5 });
  expect(await call("info", { ...bo, key: BO })).not.toHaveProperty("setup");
  await call("play", { ...ana, command: { type: "bid", card: 4 } });
  await expect(snapshotOf(url, bo)).rejects.toMatchObject({
    code: -32004,
    message: "The game's rules failed. The server's log says why.",
  });
  const open = await withAFriend(call, { game: "connect-four", setup: {} });
  expect((await call("info", { ...(await open.invite()), key: BO })).setup).toEqual({});
});

test("a finished match can be undone until its secrets are shown", async () => {
  const call = callerOf((await startWeb(workspace(), "kuhn-poker")).url);
  const { match, tokens } = await call("start", { ...WITH_A_FRIEND, seats: [{ kind: "me" }, { kind: "me" }] });
  const [first, second] = tokens.map((token) => ({ match, token }));
  for (const seat of [first, second]) await call("play", { ...seat, command: { type: "bet" } });
  expect((await call("undo", second)).refusal).toBeUndefined();
  await call("play", { ...second, command: { type: "bet" } });
  await call("download", { ...first, format: "jsonl" });
  expect((await call("undo", second)).refusal.code).toBe("revealed");
});

test("a bot's move does not start the clock of a friend who has not come", async () => {
  const call = callerOf((await startWeb(workspace(), "tic-tac-toe")).url);
  const seats = [{ kind: "bot", name: "random" }, { kind: "friend" }];
  const { ana, invite } = await withAFriend(call, { game: "tic-tac-toe", seats, turnMs: 1 });
  const summary = async () =>
    (await call("summaries", { admissions: [{ match: ana.match, tokens: [ana.token] }] })).matches[0];
  await eventually(async () => expect((await summary()).step).toBe(1));
  await sleep(100);
  expect((await summary()).result).toBeUndefined();
  await invite();
  await eventually(async () => expect((await summary()).result).toContain("wins"));
});

test("a record from disk is served as a replay, and can be played on from", async () => {
  const file = join(ROOT, "test/stored/goofspiel.jsonl");
  const { url, run } = await startWeb(workspace(), "kuhn-poker", file, "--memory");
  const record = await eventually(() => /^goofspiel.jsonl: \S+#record=(\w+)$/m.exec(run.stdout)[1]);
  const call = callerOf(url);
  const [all] = (await call("recordReplay", { record })).tracks;
  const own = seated(await call("playFrom", { record, at: 9, seat: all.frames[9].player, key: ANA }));
  expect((await call("view", own)).legal).not.toEqual([]);
  await expect(call("view", { ...own, player: "all" })).rejects.toThrow("only that seat");
  await expect(call("playFrom", { record, at: 1e6, seat: 0, key: ANA })).rejects.toThrow("the match has");
  await expect(call("recordReplay", { record: "0" })).rejects.toThrow("not given that record");
});
