import { existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { kuhnPoker, ticTacToe } from "turnlog/games";
import { openTimeline, readRecord, verify } from "turnlog/record";
import { expect, test } from "vitest";
import { connect, emptyFolder, listener } from "./client.ts";

const BET = { type: "bet" };
const bid = (card) => ({ type: "bid", card });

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
  const { match } = call("create", { game: "tic-tac-toe", bots: [null, "counting"] });
  const mark = (cell) => {
    call("play", { match, player: 0, command: { type: "mark", cell } });
    return call("wait", { match, player: 0 });
  };
  await mark(8);
  await mark(7);
  call("undo", { match });
  expect(await call("wait", { match, player: 0 })).toMatchObject({ step: 4 });
  expect(turns).toEqual([
    [1, 1],
    [2, 2],
    [1, 3],
  ]);
});

test("bots in every seat go on after a restart, and their match verifies", async () => {
  const dir = emptyFolder();
  const first = connect({ dir, bots: ["mcts:iterations=20"] });
  const { match } = first.call("create", { game: "kuhn-poker", bots: ["random", "mcts:iterations=20"] });
  first.server.close();
  expect((await connect({ dir }).call("wait", { match, player: "public" })).forfeited).toBeUndefined();
  const timeline = openTimeline(kuhnPoker, join(dir, `${match}.jsonl`));
  expect([verify(timeline).ok, timeline.record.header.names]).toEqual([true, ["random", "mcts:iterations=20"]]);
});

test.each([["./bot.ts"], ["exec:true"], ["mcts:iterations=5"], ["policy"], ["constructor"], ["random", "random"]])(
  "a client cannot seat %s",
  (...bots) => {
    const { call } = connect({ bots: ["mcts:iterations=20"] });
    expect(call("create", { game: "pig", bots: [null, ...bots] }).error.code).toBe(-32602);
    expect(call("list").matches).toEqual([]);
  },
);

test("a seat that runs out of time forfeits, for good", async () => {
  const dir = emptyFolder();
  const client = connect({ dir });
  const { match } = client.call("create", { game: "kuhn-poker", timeLimit: { turnMs: 20 } });
  await sleep(60);
  expect(client.call("play", { match, player: 0, command: BET }).ok).toBe(true);
  const ended = { revision: 2, step: 1, active: [], legal: [], outcome: { winners: [0] }, forfeited: 1 };
  expect(await client.call("wait", { match, player: "public" })).toMatchObject(ended);
  client.server.close();
  const { call } = connect({ dir });
  expect(call("view", { match, player: 1 })).toMatchObject(ended);
  const refusals = [call("play", { match, player: 1, command: BET }), call("undo", { match })];
  expect(refusals).toMatchObject(Array(2).fill({ refusal: { code: "game-over" } }));
  const sent = readRecord({ file: "sent", content: call("record", { match }).record });
  call("close", { match });
  for (const record of [sent, readRecord(join(dir, `${match}.jsonl`))]) {
    expect(record.ending).toMatchObject({ end: "forfeit", player: 1, outcome: { winners: [0] } });
  }
});

test("another seat's step does not give a seat more time, and a restart starts the clocks again", async () => {
  const dir = emptyFolder();
  const client = connect({ dir });
  const { match } = client.call("create", { game: "goofspiel", setup: { players: 3 }, timeLimit: { turnMs: 1e6 } });
  const { call, heard } = listener(client);
  call("subscribe", { match, player: "public" });
  call("play", { match, player: 0, command: bid(1) });
  await sleep(30);
  call("play", { match, player: 1, command: bid(1) });
  const [before, first, second] = heard.map(({ timeLeftMs }) => timeLeftMs);
  expect([before, second.slice(0, 2)]).toEqual([
    [null, null, null],
    [null, null],
  ]);
  expect(second[2]).toBeLessThan(first[2]);
  client.server.close();
  const after = listener(connect({ dir }));
  after.call("subscribe", { match, player: "public" });
  expect(after.heard[0].timeLeftMs).toEqual([null, null, expect.any(Number)]);
});

test("list gives the matches of some tokens, or all to the operator, and no secret", () => {
  const { call, bearer } = connect({ operatorToken: "the operator's" });
  const [mine, other] = ["seed-1", "seed-2"].map((seed) => bearer()("create", { game: "kuhn-poker", seed }));
  const idsOf = ({ matches }) => matches.map(({ match }) => match);
  expect(idsOf(bearer()("list", { tokens: [mine.tokens.spectator, "", "none"] }))).toEqual([mine.match]);
  for (const token of [undefined, "", mine.tokens.host]) expect(bearer(token)("list").error.code).toBe(-32002);
  const all = bearer()("list", { token: "the operator's" });
  expect([all, idsOf(all)]).toEqual([call("list"), [mine.match, other.match]]);
  expect(JSON.stringify(all)).not.toMatch(/seed-|[0-9a-f]{48}|cards/);
  expect(bearer("the operator's")("view", { match: mine.match, player: 0 }).error.code).toBe(-32002);
  expect(bearer("the operator's")("close", { match: other.match })).toEqual({ ok: true });
});

test("a match that has not changed expires, which makes room and keeps its record", async () => {
  const dir = emptyFolder();
  const { call } = connect({ dir, maxMatches: 1, expireMs: 20 });
  const { match } = call("create", { game: "kuhn-poker" });
  call("play", { match, player: 0, command: BET, requestId: 1 });
  expect(call("create", { game: "pig" }).error.code).toBe(-32003);
  expect((await call("wait", { match, player: "public" })).error).toEqual({
    code: -32001,
    message: "The match has expired.",
  });
  expect(readRecord(join(dir, `${match}.jsonl`))).toMatchObject({ length: 1, ending: { end: "stopped" } });
  expect([".open.json", ".requests"].filter((suffix) => existsSync(join(dir, match + suffix)))).toEqual([]);
  expect(call("create", { game: "pig" }).revision).toBe(0);
});
