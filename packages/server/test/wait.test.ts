import { expect, test } from "vitest";
import { connect, request, roll } from "./client.ts";

const BET = { type: "bet" };

function poker() {
  const client = connect();
  return { ...client, match: client.call("create", { game: "kuhn-poker" }).match };
}

test("a seat waits for its turn, and is told the view of that moment", async () => {
  const { call, match } = poker();
  expect(call("wait", { match, player: 0 })).toMatchObject({ revision: 0, timedOut: false });
  const turn = call("wait", { match, player: 1 });
  const end = call("wait", { match, player: "public" });
  call("play", { match, player: 0, command: BET });
  call("play", { match, player: 1, command: BET });
  expect(await turn).toMatchObject({ revision: 1, active: [1], legal: [{ type: "pass" }, BET], timedOut: false });
  expect(await end).toMatchObject({ revision: 2, outcome: { winners: [expect.any(Number)] } });
});

test("afterRevision waits for any change, an undo too", async () => {
  const { call } = connect();
  const { match } = call("create", { game: "pig" });
  roll(call, match);
  const change = call("wait", { match, player: "all", afterRevision: 1 });
  call("undo", { match });
  expect(await change).toMatchObject({ revision: 2, step: 0 });
});

test("a wait ends when its time is up, or its match closes", async () => {
  const { call, match } = poker();
  expect(await call("wait", { match, player: 1, timeoutMs: 1 })).toMatchObject({ active: [0], timedOut: true });
  const waiting = call("wait", { match, player: 1 });
  call("close", { match });
  expect((await waiting).error.code).toBe(-32001);
});

test("a wait in a batch does not hold up the play that ends it", async () => {
  const { server, match } = poker();
  const batch = [request("wait", { match, player: 1 }, 1), request("play", { match, player: 0, command: BET }, 2)];
  const replies = JSON.parse(await server.handle(JSON.stringify(batch), { trusted: true }));
  expect(replies).toMatchObject([{ result: { active: [1] } }, { result: { ok: true } }]);
});

test("each viewer has its own allowance of waits, and hanging up frees it", async () => {
  const { call, callAs, match } = poker();
  const hangUp = new AbortController();
  const wait = (player) => callAs({ trusted: true, signal: hangUp.signal })("wait", { match, player });
  const waits = Array.from({ length: 32 }, () => wait(1));
  expect(wait(1).error.code).toBe(-32003);
  waits.push(wait("public"));
  hangUp.abort();
  expect(await Promise.all(waits)).toMatchObject(Array(33).fill({ timedOut: true }));
  expect(call("wait", { match, player: 1 })).toBeInstanceOf(Promise);
});

test("a view that throws fails the wait, without its secret, and not the play", async () => {
  const { bearer } = connect();
  const { match, tokens } = bearer()("create", { game: "brittle" });
  const waiting = bearer(tokens.seats[1])("wait", { match });
  expect(bearer(tokens.seats[0])("play", { match, command: { type: "blind" } }).ok).toBe(true);
  expect((await waiting).error).toEqual({ code: -32004, message: expect.not.stringContaining("swordfish") });
});
