import { expect, test } from "vitest";
import { connect, request, roll } from "./client.ts";

const BET = { type: "bet" };

async function poker() {
  const client = connect();
  return { ...client, match: (await client.call("create", { game: "kuhn-poker" })).match };
}

test("a seat waits for its turn, and is told the view of that moment", async () => {
  const { call, match } = await poker();
  expect(await call("wait", { match, player: 0 })).toMatchObject({ revision: 0, timedOut: false });
  const turn = call("wait", { match, player: 1 });
  const end = call("wait", { match, player: "public" });
  for (const player of [0, 1]) void call("play", { match, player, command: BET });
  expect(await turn).toMatchObject({ revision: 1, active: [1], legal: [{ type: "pass" }, BET], timedOut: false });
  expect(await end).toMatchObject({ revision: 2, outcome: { winners: [expect.any(Number)] } });
});

test("afterRevision waits for any change, an undo too", async () => {
  const { call } = connect();
  const { match } = await call("create", { game: "pig" });
  await roll(call, match);
  const change = call("wait", { match, player: "all", afterRevision: 1 });
  await call("undo", { match });
  expect(await change).toMatchObject({ revision: 2, step: 0 });
});

test("a wait ends when its time is up, or its match closes", async () => {
  const { call, match } = await poker();
  expect(await call("wait", { match, player: 1, timeoutMs: 1 })).toMatchObject({ active: [0], timedOut: true });
  const waiting = call("wait", { match, player: 1 });
  await call("close", { match });
  expect((await waiting).error.code).toBe(-32001);
});

test("a wait in a batch does not hold up the play that ends it", async () => {
  const { server, match } = await poker();
  const plays = [0, 1].map((player) => request("play", { match, player, command: BET }, 2));
  const batch = JSON.stringify([request("wait", { match, player: 1 }, 1), ...plays]);
  const replies = JSON.parse(await server.handle(batch, { trusted: true }));
  expect(replies).toMatchObject([{ result: { active: [1] } }, { result: { ok: true } }, { result: { ok: true } }]);
});

test("each viewer has its own allowance of waits, and hanging up frees it", async () => {
  const { call, callAs, match } = await poker();
  const hangUp = new AbortController();
  const wait = (player) => callAs({ trusted: true, signal: hangUp.signal })("wait", { match, player });
  const waits = [...Array.from({ length: 32 }, () => wait(1)), wait("public")];
  expect((await wait(1)).error.code).toBe(-32003);
  hangUp.abort();
  expect(await Promise.all(waits)).toMatchObject(Array(33).fill({ timedOut: true }));
  expect(await call("wait", { match, player: 1, timeoutMs: 1 })).toMatchObject({ timedOut: true });
});

test("a view that throws fails the wait, without its secret, and not the play", async () => {
  const { bearer } = connect();
  const { match, tokens } = await bearer()("create", { game: "brittle" });
  const waiting = bearer(tokens.seats[1])("wait", { match });
  expect((await bearer(tokens.seats[0])("play", { match, command: { type: "blind" } })).ok).toBe(true);
  expect((await waiting).error).toEqual({ code: -32004, message: expect.not.stringContaining("swordfish") });
});
