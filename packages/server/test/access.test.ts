import { expect, test } from "vitest";
import { connect } from "./client.ts";

const FORBIDDEN = -32002;

function table(game) {
  const client = connect();
  const { match, tokens } = client.bearer()("create", { game, seed: "the-seed" });
  return { ...client, match, host: client.bearer(tokens.host), seats: tokens.seats.map(client.bearer) };
}

test("a seat sees and plays only itself", () => {
  const { match, seats } = table("kuhn-poker");
  expect(seats[1]("view", { match }).view.cards).toEqual([null, expect.any(String)]);
  expect(seats[1]("view", { match, player: "public" }).view.cards).toEqual([null, null]);
  for (const method of ["view", "events", "wait"]) {
    for (const player of [0, "all"]) expect(seats[1](method, { match, player }).error.code).toBe(FORBIDDEN);
  }
  expect(seats[1]("play", { match, player: 0, command: { type: "bet" } }).error.code).toBe(FORBIDDEN);
  expect(seats[0]("play", { match, command: { type: "bet" } }).ok).toBe(true);
});

test.each(["fork", "undo", "record", "close"])("%s needs the host's token", (method) => {
  const { match, seats, host } = table("kuhn-poker");
  expect(seats[0](method, { match }).error.code).toBe(FORBIDDEN);
  expect(host(method, { match }).error).toBeUndefined();
});

test("no token, a wrong one, or another match's opens nothing", () => {
  const { match, host, bearer } = table("kuhn-poker");
  const fork = host("fork", { match });
  for (const token of [undefined, "", "guess", fork.tokens.host, fork.tokens.seats[0]]) {
    expect(bearer(token)("view", { match, player: "public" }).error.code).toBe(FORBIDDEN);
  }
  expect(host("view", { match: fork.match, player: 0 }).error.code).toBe(FORBIDDEN);
});

test("all that a seat is told is the same whatever the other has bid in secret", () => {
  const told = (card) => {
    const { match, seats } = table("goofspiel");
    expect(seats[0]("play", { match, command: { type: "bid", card } }).ok).toBe(true);
    const refusal = seats[1]("play", { match, command: { type: "bid", card: 1 }, expectRevision: 0 });
    return JSON.stringify([refusal, ...["view", "events", "wait"].map((method) => seats[1](method, { match }))]);
  };
  expect(told(1)).toBe(told(2));
  expect(told(1)).toContain("bidSealed");
  expect(told(1)).not.toMatch(/seed|draws|hash|setup|command/);
});

test("what a rule throws reaches the log, and never a seat", () => {
  const { match, seats, logged } = table("brittle");
  const { error } = seats[0]("play", { match, command: { type: "throw" } });
  expect(error.code).toBe(-32004);
  expect(error.message).not.toContain("swordfish");
  expect(logged).toEqual([expect.stringContaining("swordfish")]);
});
