import { setTimeout as sleep } from "node:timers/promises";
import { ticTacToe } from "turnlog/games";
import { createServer } from "turnlog/server";
import { expect, test } from "vitest";
import { connect } from "./client.ts";

const [KEY, FRIEND] = ["the key of the creator", "the key of the friend"];
const BET = { type: "bet" };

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
