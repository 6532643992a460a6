import { expect, test } from "vitest";
import { connect } from "./client.ts";

const FORBIDDEN = -32002;

async function table(game) {
  const client = connect();
  const { match, tokens } = await client.bearer()("create", { game, seed: "the-seed" });
  return { ...client, match, host: client.bearer(tokens.host), seats: tokens.seats.map(client.bearer) };
}

test("a seat sees and plays only itself", async () => {
  const { match, seats } = await table("kuhn-poker");
  expect((await seats[1]("view", { match })).view.cards).toEqual([null, expect.any(String)]);
  expect((await seats[1]("view", { match, player: "public" })).view.cards).toEqual([null, null]);
  for (const method of ["view", "events", "wait"]) {
    for (const player of [0, "all"]) expect((await seats[1](method, { match, player })).error.code).toBe(FORBIDDEN);
  }
  expect((await seats[1]("play", { match, player: 0, command: { type: "bet" } })).error.code).toBe(FORBIDDEN);
  expect((await seats[0]("play", { match, command: { type: "bet" } })).ok).toBe(true);
});

test.each(["fork", "undo", "record", "close"])("%s needs the host's token", async (method) => {
  const { match, seats, host } = await table("kuhn-poker");
  expect((await seats[0](method, { match })).error.code).toBe(FORBIDDEN);
  expect((await host(method, { match })).error).toBeUndefined();
});

test("no token, a wrong one, or another match's opens nothing", async () => {
  const { match, host, bearer } = await table("kuhn-poker");
  const fork = await host("fork", { match });
  for (const token of [undefined, "", "guess", fork.tokens.host, fork.tokens.seats[0]]) {
    expect((await bearer(token)("view", { match, player: "public" })).error.code).toBe(FORBIDDEN);
  }
  expect((await host("view", { match: fork.match, player: 0 })).error.code).toBe(FORBIDDEN);
});

test("all that a seat is told is the same whatever the other has bid in secret", async () => {
  const told = async (card) => {
    const { match, seats } = await table("goofspiel");
    expect((await seats[0]("play", { match, command: { type: "bid", card } })).ok).toBe(true);
    const refusal = await seats[1]("play", { match, command: { type: "bid", card: 1 }, expectRevision: 0 });
    return JSON.stringify([
      refusal,
      ...(await Promise.all(["view", "events", "wait"].map((method) => seats[1](method, { match })))),
    ]);
  };
  expect(await told(1)).toBe(await told(2));
  expect(await told(1)).toContain("bidSealed");
  expect(await told(1)).not.toMatch(/seed|draws|hash|setup|command/);
});

test("what a rule throws reaches the log, and never a seat", async () => {
  const { match, seats, logged } = await table("brittle");
  const { error } = await seats[0]("play", { match, command: { type: "throw" } });
  expect(error.code).toBe(-32004);
  expect(error.message).not.toContain("swordfish");
  const repeat = `turnlog trace ${match}.jsonl --at 0 --player 0 --command '{"type":"throw"}'`;
  expect(logged).toEqual([expect.stringMatching(new RegExp(`^Match ${match}: .*swordfish`))]);
  expect(logged[0]).toContain(repeat);
});
