import { createHmac } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { GO, toy } from "@turnlog/fixtures/toy";
import { train } from "turnlog/bots";
import { goofspiel, ticTacToe } from "turnlog/games";
import { openTimeline, verify } from "turnlog/record";
import { createServer } from "turnlog/server";
import { afterEach, expect, test, vi } from "vitest";
import { MAX_REINVITATIONS, MAX_UNDONE_STEPS } from "../src/limits.ts";
import { MatchLog } from "../src/matches/match-log.ts";
import { derivedToken, hashOf } from "../src/matches/tokens.ts";
import { RpcError } from "../src/rpc/errors.ts";
import { forkGivenRecord } from "../src/rules/openings.ts";
import { undo } from "../src/rules/questions.ts";
import { LocalStore } from "../src/storage/memory-store.ts";
import { Copies, rulesInThread } from "../src/workers/workers.ts";
import { connect, emptyFolder, listener } from "./client.ts";

const [KEY, FRIEND] = ["the key of the creator", "the key of the friend"];
const BET = { type: "bet" };

afterEach(() => vi.restoreAllMocks());

test("a bot answers a person, remembers its earlier turns, and starts anew after an undo", async () => {
  const turns = [];
  const counting = () => {
    let count = 0;
    return ({ legal, events }) => {
      turns.push([++count, events.length]);
      return legal[0];
    };
  };
  const { call } = connect({ games: [{ ...ticTacToe, bots: { counting } }] });
  const { match } = await call("create", { game: "tic-tac-toe", bots: [null, "counting"] });
  for (const cell of [8, 7]) {
    await call("play", { match, player: 0, command: { type: "mark", cell } });
    await call("wait", { match, player: 0 });
  }
  await call("undo", { match });
  expect(await call("wait", { match, player: 0 })).toMatchObject({ step: 4 });
  expect(turns).toEqual([
    [1, 1],
    [2, 2],
    [1, 3],
  ]);
});

test.each([["./bot.ts"], ["exec:true"], ["mcts:iterations=5"], ["policy"], ["constructor"], ["random", "random"]])(
  "a client cannot seat %s",
  async (...bots) => {
    const { call } = connect({ bots: ["mcts:iterations=20"] });
    expect((await call("create", { game: "pig", bots: [null, ...bots] })).error.code).toBe(-32602);
    expect((await call("list")).matches).toEqual([]);
  },
);

test("two games of one name are refused", () => {
  expect(() => createServer({ games: [ticTacToe, { ...ticTacToe }] })).toThrow('Two games are named "tic-tac-toe"');
});

test("a bot's move does not start the clock of a person who has not come", async () => {
  const { call } = connect();
  const { match } = await call("create", { game: "tic-tac-toe", bots: ["random", null], timeLimit: { turnMs: 1 } });
  await call("wait", { match, player: "public", afterRevision: 0 });
  await sleep(50);
  expect((await call("view", { match, player: 1 })).outcome).toBeNull();
  expect((await call("wait", { match, player: "public" })).forfeited).toBe(1);
});

test("nor does a person's step", async () => {
  const { call } = connect();
  const { match } = await call("create", { game: "kuhn-poker", timeLimit: { turnMs: 1 } });
  await call("play", { match, player: 0, command: BET });
  await sleep(50);
  expect((await call("view", { match, player: 1 })).outcome).toBeNull();
  expect((await call("wait", { match, player: "public" })).forfeited).toBe(1);
});

test("a rematch needs every seat to have been taken, and its clocks wait for the friend again", async () => {
  const { bearer } = connect();
  const plan = { game: "kuhn-poker", key: KEY, turnMs: 1, seats: [{ kind: "me" }, { kind: "friend" }] };
  const { match, tokens } = await bearer()("start", plan);
  const ana = bearer(tokens[0]);
  const [{ code }] = (await ana("info", { match, key: KEY })).invitations;
  expect(await ana("resign", { match })).toEqual({ ok: true, revision: 1, step: 0 });
  expect((await ana("resign", { match })).refusal.code).toBe("game-over");
  expect((await ana("rematch", { match })).error.message).toContain("never took their seat");
  const bo = bearer((await bearer()("join", { match, code, key: FRIEND })).tokens[0]);
  const next = { match: (await ana("rematch", { match })).match };
  await ana("play", { ...next, command: BET });
  await sleep(50);
  expect((await bo("view", next)).outcome).toBeNull();
  expect((await ana("wait", next)).forfeited).toBe(1);
});

/** Has the lease of a match's bot end at the server's next sweep, and waits for that. */
async function endLease(match) {
  const claim = vi.spyOn(LocalStore.prototype, "claimDue").mockResolvedValueOnce([match]);
  await expect.poll(() => claim, { timeout: 60_000 }).toHaveResolvedWith([match]);
}

test("a bot that thinks for longer than its lease is not asked again", async () => {
  const answers = [];
  const slow = () => () => new Promise((resolve) => answers.push(resolve));
  const { call } = connect({ games: [toy({ bots: { slow } })], botDeadlineMs: 600_000 });
  const { match } = await call("create", { game: "toy", bots: ["slow"] });
  await expect.poll(() => answers).toHaveLength(1);
  answers[0](GO);
  await expect.poll(() => answers).toHaveLength(2);
  const asked = vi.spyOn(Copies.prototype, "ask");
  await endLease(match);
  await call("view", { match, player: 0 });
  expect(asked.mock.calls.map(([{ name }]) => name)).toEqual(["view"]);
  answers[1](GO);
  expect(await call("wait", { match, player: "public", afterRevision: 1 })).toMatchObject({ step: 2 });
});

test("a bot keeps its seat when the server cannot run it, and moves once it can", async () => {
  const { call, logged } = connect();
  const { match } = await call("create", { game: "tic-tac-toe", bots: [null, "random"] });
  const { ask } = Copies.prototype;
  vi.spyOn(Copies.prototype, "ask").mockImplementation(function (question, ...rest) {
    if (question.name !== "think" || logged.length > 0) return ask.call(this, question, ...rest);
    return Promise.reject(new RpcError("internalError", "No worker starts."));
  });
  await call("play", { match, player: 0, command: { type: "mark", cell: 0 } });
  await endLease(match);
  expect(await call("wait", { match, player: 0 })).toMatchObject({ step: 2, outcome: null });
  expect(logged).toEqual(["No worker starts."]);
});

/** A timed match of two seats that may both act, and whose `hide` is unseen by seat 1. The test sets the time. */
async function hiding() {
  const game = toy({
    players: () => 2,
    active: () => [0, 1],
    resolve: ({ emit }, { type }) => emit({ type }),
    legal: () => [GO, { type: "hide" }],
    outcome: () => undefined,
    view: () => ({}),
    viewEvent: (event, viewer) => (event.type === "hide" && viewer !== 0 ? undefined : event),
  });
  const time = { now: 0 };
  vi.spyOn(LocalStore.prototype, "now").mockImplementation(() => time.now);
  const client = connect({ games: [game] });
  const { match } = await client.call("create", { game: "toy", timeLimit: { turnMs: 1e6, bankMs: 5e6 } });
  const ask = (method, params) => client.call(method, { match, ...params });
  const clocksOf = async (player) => {
    const { call, heard } = listener(client);
    await call("subscribe", { match, player });
    await ask("view", { player });
    return { timeLeftMs: heard[0].timeLeftMs, bankMs: heard[0].bankMs };
  };
  await ask("view", { player: 1 });
  return { time, ask, clocksOf, play: (type) => ask("play", { player: 0, command: { type } }) };
}

test("neither a step that a seat does not see nor its undo starts that seat's clock", async () => {
  const { ask, play, clocksOf } = await hiding();
  for (const _ of [1, 2]) await play("hide");
  expect((await clocksOf("all")).timeLeftMs).toEqual([6e6, null]);
  await ask("undo");
  expect((await clocksOf("all")).timeLeftMs).toEqual([6e6, null]);
  await play("go");
  expect((await clocksOf("all")).timeLeftMs).toEqual([6e6, 6e6]);
});

test("the clocks that a rival is shown are the same whatever steps it did not see", async () => {
  const shown = async (hides) => {
    const { time, ask, play, clocksOf } = await hiding();
    await play("go");
    time.now = 9e5;
    if (hides) for (const _ of [1, 2]) await play("hide");
    if (hides) await ask("undo");
    time.now = 15e5;
    const midway = [await clocksOf(1), await clocksOf("public")];
    await play("go");
    return { rivals: [...midway, await clocksOf(1)], own: await clocksOf(0) };
  };
  const [without, having] = [await shown(false), await shown(true)];
  expect(having.rivals).toEqual(without.rivals);
  expect([without.own.bankMs[0], having.own.bankMs[0]]).toEqual([45e5, 5e6]);
});

test("only a trusted caller may take back steps without limit", async () => {
  const { call, bearer } = connect({ games: [toy({})] });
  const { match, tokens } = await bearer()("create", { game: "toy" });
  const loop = async (caller) => {
    await caller("play", { match, player: 0, command: GO });
    return caller("undo", { match });
  };
  for (let count = 1; count < MAX_UNDONE_STEPS; count++) await loop(call);
  const replies = [await loop(bearer(tokens.host)), await loop(bearer(tokens.host)), await loop(call)];
  expect(replies).toMatchObject([{ ok: true }, { error: { code: -32003 } }, { ok: true }]);
});

test("the stored hash of a long key does not give its tokens", () => {
  const key = "k".repeat(100);
  const forged = createHmac("sha256", Buffer.from(hashOf(key), "hex"))
    .update("salt")
    .digest("hex");
  expect(forged).not.toContain(derivedToken(key, "salt"));
});

/** Kuhn poker between the creator and a friend who has taken their seat. */
async function withFriend(options) {
  const client = connect();
  const plan = { game: "kuhn-poker", key: KEY, seats: [{ kind: "me" }, { kind: "friend" }], ...options };
  const { match, tokens } = await client.bearer()("start", plan);
  const as = (token) => (method, params) => client.bearer(token)(method, { match, ...params });
  const [{ code }] = (await as(tokens[0])("info", { key: KEY })).invitations;
  const join = async (code, key) => (await as()("join", { code, key })).tokens[0];
  return { client, match, as, code, join, ana: as(tokens[0]) };
}

test("an invitation tells whose it is, and asking takes no seat", async () => {
  const { as, code, join } = await withFriend();
  const ask = (key) => as()("invitation", { code, key });
  expect(await ask(KEY)).toEqual({ game: expect.anything(), seats: expect.anything(), seat: 1, isCreator: true });
  await join(code, FRIEND);
  expect([await ask(FRIEND), await ask(KEY)]).toMatchObject([
    { isCreator: false, takenBy: "you" },
    { takenBy: "another" },
  ]);
  expect((await as()("invitation", { code: "wrong", key: KEY })).error.code).toBe(-32002);
});

test("a new invitation ends the old holder's token, subscription and wait, and everyone is told", async () => {
  const { client, match, as, code, join, ana } = await withFriend({ turnMs: 1e6 });
  const token = await join(code, FRIEND);
  const old = listener(client, token);
  await old.call("subscribe", { match });
  await ana("play", { command: BET });
  const waiting = as(token)("wait", { afterRevision: 1 });
  expect((await as(token)("reinvite", { seat: 1, key: FRIEND })).error.message).toContain("Only the match's creator");
  expect((await ana("reinvite", { seat: 0, key: KEY })).error.code).toBe(-32602);
  const again = await ana("reinvite", { seat: 1, key: KEY });

  const refused = [await waiting, await as(token)("view"), await as()("join", { code, key: FRIEND }), old.heard.at(-1)];
  expect(refused).toMatchObject(Array(4).fill({ error: { code: -32002 } }));
  const watcher = listener(client, (await ana("info")).spectatorToken);
  await watcher.call("subscribe", { match });
  expect((await ana("info", { key: KEY })).invitations).toEqual([again]);
  expect(watcher.heard).toMatchObject([{ emptySeats: [1], reinvitedSeats: [1], timeLeftMs: [null, null] }]);
  expect((await as(await join(again.code, "the key of a third person"))("play", { command: BET })).ok).toBe(true);
});

test("a seat that has been played stays with its holder", async () => {
  const { as, code, join, ana } = await withFriend();
  const bo = as(await join(code, FRIEND));
  await ana("play", { command: { type: "pass" } });
  await bo("play", { command: BET });
  expect((await ana("reinvite", { seat: 1, key: KEY })).error.message).toContain("has been played");
  await bo("resign");
  expect((await ana("view")).left).toEqual([{ player: 1, cause: "resigned", step: 2, standIn: false }]);
});

test("playFrom starts a private match at a step of a finished one, with bots in the other seats", async () => {
  const { bearer, call } = connect();
  const seats = [{ kind: "me" }, { kind: "me" }];
  const { match, tokens } = await bearer()("start", { game: "tic-tac-toe", key: KEY, seats });
  const from = (more) => bearer(tokens[0])("playFrom", { match, at: 3, seat: 0, name: "Ana", key: KEY, ...more });
  for (const [step, cell] of [0, 3, 1, 4, 2].entries()) {
    expect((await from({ at: 0 })).error.message).toContain("only when it is over");
    await bearer(tokens[step % 2])("play", { match, command: { type: "mark", cell } });
  }
  for (const bad of [{ at: 5 }, { at: 6 }, { seat: 2 }, { bot: "exec:true" }, { record: "0" }])
    expect((await from(bad)).error.code).toBe(-32602);

  const next = await from({ bot: "random" });
  const own = (method, params) => bearer(next.tokens[0])(method, { match: next.match, ...params });
  expect(await own("wait")).toMatchObject({ step: 4, active: [0] });
  const timeline = openTimeline(ticTacToe, {
    file: "sent",
    content: (await call("record", { match: next.match })).record,
  });
  expect([verify(timeline).ok, timeline.record.header.names]).toEqual([true, ["Ana", "random"]]);
  expect(timeline.step(3).command).toEqual({ type: "mark", cell: 1 });
  await own("resign");
  expect((await own("rematch")).match).toEqual(expect.any(String));
});

test("playFrom gives nobody the secrets of another person, or of a match that has a host", async () => {
  const { client, ana } = await withFriend();
  const from = { at: 0, seat: 1, key: KEY };
  await ana("resign");
  expect((await ana("playFrom", from)).error.message).toContain("another person's secrets");
  const solo = await client.bearer()("start", {
    game: "kuhn-poker",
    key: KEY,
    seats: [{ kind: "me" }, { kind: "me" }],
  });
  const as = (token) => (method, params) => client.bearer(token)(method, { match: solo.match, ...params });
  const own = as(solo.tokens[0]);
  await own("resign");
  expect((await as((await own("info")).spectatorToken)("playFrom", from)).error.code).toBe(-32002);
  expect((await own("playFrom", from)).tokens).toHaveLength(1);
  const { match, tokens } = await client.bearer()("create", { game: "kuhn-poker" });
  await client.call("resign", { match, player: 0 });
  expect((await client.bearer(tokens.seats[0])("playFrom", { match, ...from })).error.code).toBe(-32002);
  expect((await client.bearer(tokens.host)("playFrom", { match, ...from })).tokens).toHaveLength(1);
});

test("the host may ask for a match's info, and is told that it has no rematch", async () => {
  const { bearer } = connect();
  const { match, tokens } = await bearer()("create", { game: "kuhn-poker" });
  expect(await bearer(tokens.host)("info", { match })).toMatchObject({ hasSecrets: true, invitations: [] });
  expect((await bearer(tokens.host)("rematch", { match })).error.message).toContain("made by start");
});

test("an empty seat cannot be offered again without end", async () => {
  const { ana } = await withFriend();
  const reinvite = () => ana("reinvite", { seat: 1, key: KEY });
  for (let count = 0; count < MAX_REINVITATIONS; count++) expect(await reinvite()).toMatchObject({ seat: 1 });
  expect((await reinvite()).error.code).toBe(-32003);
});

test("a step of a record that another program has saved again can be taken back", async () => {
  const { call } = connect();
  const { match } = await call("create", { game: "tic-tac-toe" });
  for (const player of [0, 1]) await call("play", { match, player, command: { type: "mark", cell: player } });
  const content = (await call("record", { match })).record.replaceAll('":', '": ');
  const { deciders } = rulesInThread([ticTacToe], {});
  const record = { game: "tic-tac-toe", file: "spaced.jsonl", content };
  const { terms, names, change } = (await deciders.ask(forkGivenRecord, { record, branch: { at: 2 } })).result;
  const log = new MatchLog("id", [{ version: 1, at: 0, settings: { ...terms, names, tokens: {} }, change }]);
  expect((await deciders.ask(undo, {}, log)).change).toMatchObject({ keep: 2, lines: [], status: { step: 1 } });
});

test("undo counts steps and revisions as the player that it names", async () => {
  const { ask, play } = await hiding();
  for (const type of ["hide", "go"]) await play(type);
  expect(await ask("undo", { player: 1, expectRevision: 1 })).toEqual({ ok: true, revision: 2, step: 0 });
  expect(await ask("undo")).toEqual({ ok: true, revision: 4, step: 0 });
});

test("no copy is kept of a match that was closed while its bot waited for a worker", async () => {
  const { call } = connect();
  const { ask } = Copies.prototype;
  let takeUp;
  const asked = vi.spyOn(Copies.prototype, "ask").mockImplementation(async function (question, ...rest) {
    if (question.name === "think") await new Promise((resolve) => (takeUp = resolve));
    return ask.call(this, question, ...rest);
  });
  const { match } = await call("create", { game: "tic-tac-toe", bots: ["random", null] });
  await expect.poll(() => takeUp, { timeout: 60_000 }).toBeDefined();
  const thinker = asked.mock.contexts.at(-1);
  await call("close", { match });
  const forget = vi.spyOn(thinker, "forget");
  takeUp();
  await expect.poll(() => forget, { timeout: 60_000 }).toHaveBeenCalledWith(match);
});

test("a policy is refused at once in a match that it does not fit, and does not fail in the middle", async () => {
  const file = join(emptyFolder(), "policy.json");
  writeFileSync(file, JSON.stringify((await train(goofspiel, { games: 2, seed: "1", setup: { cards: 3 } })).policy));
  const bot = `policy:file=${file}`;
  const { call } = connect({ bots: [bot] });
  const create = (game, setup, ...bots) => call("create", { game, setup, bots: [null, ...bots] });
  expect((await create("goofspiel", { players: 3 }, bot, null)).error.message).toContain("trained with 2 seats");
  expect((await create("pig", {}, bot)).error.message).toContain('it is for "goofspiel"');
  expect(await create("goofspiel", { cards: 3 }, bot)).toHaveProperty("match");
});
