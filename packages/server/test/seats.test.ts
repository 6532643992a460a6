import { createHmac } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { GO, toy } from "@turnlog/fixtures/toy";
import { ticTacToe } from "turnlog/games";
import { createServer } from "turnlog/server";
import { afterEach, expect, test, vi } from "vitest";
import { MAX_UNDONE_STEPS } from "../src/limits.ts";
import { derivedToken, hashOf } from "../src/matches/tokens.ts";
import { RpcError } from "../src/rpc/errors.ts";
import { LocalStore } from "../src/storage/memory-store.ts";
import { Copies } from "../src/workers/workers.ts";
import { connect, listener } from "./client.ts";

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

test("a step that a seat does not see does not start its clock", async () => {
  const game = toy({
    players: () => 2,
    active: () => [0, 1],
    resolve: ({ emit }, { type }) => emit({ type }),
    legal: () => [GO, { type: "hide" }],
    view: () => ({}),
    viewEvent: (event, viewer) => (event.type === "hide" && viewer !== 0 ? undefined : event),
  });
  const client = connect({ games: [game] });
  const { match } = await client.call("create", { game: "toy", timeLimit: { turnMs: 1e6 } });
  const { call, heard } = listener(client);
  await call("subscribe", { match, player: "all" });
  for (const type of ["hide", "go"]) await call("play", { match, player: 0, command: { type } });
  expect((await call("view", { match, player: 1 })).step).toBe(1);
  expect(heard.map(({ timeLeftMs }) => timeLeftMs.map((left) => left !== null))).toEqual([
    [false, false],
    [true, false],
    [true, true],
  ]);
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
