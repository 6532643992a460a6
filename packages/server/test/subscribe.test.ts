import { applyPatch } from "@turnlog/base";
import crowd from "@turnlog/fixtures/crowd";
import dig from "@turnlog/fixtures/dig";
import { expect, test } from "vitest";
import { connect, listener, request } from "./client.ts";

const bid = (card) => ({ type: "bid", card });

async function table(game = "goofspiel", options = {}, params = {}) {
  const client = connect(options);
  const created = await client.bearer()("create", { game, seed: "the-seed", ...params });
  // A call's updates have been sent by the time that the next call on its match runs.
  const settle = () => client.call("events", { match: created.match, player: "all" });
  return { ...client, ...created, settle };
}

test("a subscriber gets its seat's view at once and after every change, and nothing that it may not see", async () => {
  const client = await table();
  const { match, tokens, bearer } = client;
  const [first, second] = tokens.seats.map((token) => listener(client, token));
  for (const seat of [first, second]) await seat.call("subscribe", { match, sentences: true });
  await first.call("play", { match, command: bid(7) });
  const view = await bearer(tokens.seats[1])("view", { match });
  const { events } = await bearer(tokens.seats[1])("events", { match });
  expect(second.heard).toMatchObject([
    { method: "update", match, player: 1, step: 0, connected: [0, 1], events: [] },
    { method: "update", ...view, from: 0, events, eventCounts: [events.length] },
  ]);
  expect(first.heard.at(-1).sentences).toMatchObject([{ step: 1, command: "Bid 7" }]);
  expect(JSON.stringify(second.heard.at(-1).sentences)).not.toContain("7");
  for (const secret of ["the-seed", tokens.host, ...tokens.seats])
    expect(JSON.stringify(second.heard)).not.toContain(secret);
});

test("the others are told who comes and goes, and that the match is closed", async () => {
  const client = await table();
  const { match, tokens } = client;
  const [first, second, third] = [0, 1, 1].map((seat) => listener(client, tokens.seats[seat]));
  for (const seat of [first, second, third]) await seat.call("subscribe", { match });
  second.hangUp();
  await third.call("unsubscribe", { match });
  await client.call("close", { match });
  expect(first.heard.map(({ connected, error }) => connected ?? error.code)).toEqual([[0], [0, 1], [0], -32001]);
  expect(third.heard).toHaveLength(1);
});

test("a step is sent before the end, though one batch has both", async () => {
  const client = await table();
  const { match, tokens } = client;
  const { call, heard } = listener(client, tokens.spectator);
  await call("subscribe", { match });
  const batch = [request("play", { match, player: 0, command: bid(1) }), request("close", { match }, 2)];
  await client.server.handle(JSON.stringify(batch), { trusted: true });
  expect(heard).toMatchObject([{ step: 0 }, { step: 1 }, { method: "ended" }]);
});

test("spectators can only look, as the public, and there may be many", async () => {
  const client = await table();
  const { match, tokens } = client;
  const spectators = Array.from({ length: 200 }, () => listener(client, tokens.spectator));
  for (const { call } of spectators) {
    await call("subscribe", { match });
    void call("wait", { match });
  }
  await client.call("play", { match, player: 0, command: bid(1) });
  const seen = await client.call("view", { match, player: "public" });
  for (const { heard } of spectators) expect(heard.at(-1)).toMatchObject({ ...seen, connected: [] });
  const { call } = spectators[0];
  const attempts = await Promise.all([
    ...[0, "all"].flatMap((player) => ["view", "events", "subscribe"].map((method) => call(method, { match, player }))),
    ...[{}, { player: 1 }].flatMap((named) => [
      call("play", { match, command: bid(1), ...named }),
      call("resign", { match, ...named }),
    ]),
    ...["undo", "fork", "record", "close"].map((method) => call(method, { match })),
  ]);
  expect(new Set(attempts.map(({ error }) => error?.code))).toEqual(new Set([-32002]));
});

test("one seat's subscriptions are limited, and a caller without a connection is told to wait instead", async () => {
  const client = await table();
  const { match, tokens } = client;
  const replies = await Promise.all(
    Array.from({ length: 33 }, () => listener(client, tokens.seats[0]).call("subscribe", { match })),
  );
  expect(replies.map(({ error }) => error?.code)).toEqual([...Array(32).fill(undefined), -32003]);
  expect((await client.call("subscribe", { match, player: 0 })).error.message).toContain("use wait");
});

test("a view that throws ends the subscription, without its secret", async () => {
  const client = await table("brittle");
  const { match, tokens } = client;
  const watchers = [tokens.seats[1], tokens.spectator].map((token) => listener(client, token));
  for (const { call } of watchers) await call("subscribe", { match });
  expect((await client.call("play", { match, player: 0, command: { type: "blind" } })).ok).toBe(true);
  await client.settle();
  const error = { code: -32004, message: expect.not.stringContaining("swordfish") };
  for (const { heard } of watchers) expect(heard.at(-1)).toMatchObject({ method: "ended", error });
});

test("with patches, a small change to a large view is sent as a small update", async () => {
  const client = await table("crowd", { games: [crowd] }, { setup: { units: 500 } });
  const { match, tokens } = client;
  const [patched, plain] = [true, false].map((patches) => ({ patches, ...listener(client, tokens.seats[0]) }));
  for (const { call, patches } of [patched, plain]) await call("subscribe", { match, patches });
  for (const _ of [1, 2]) await client.call("play", { match, player: 0, command: { type: "hit" } });
  await client.call("undo", { match });
  await client.settle();
  const [first, ...later] = patched.heard;
  expect(later.map((update) => JSON.stringify(update).length < 500)).toEqual([true, true, true]);
  expect(later.reduce((view, { viewPatch }) => applyPatch(view, viewPatch), first.view)).toEqual(
    plain.heard.at(-1).view,
  );
});

test("nothing that a seat or a spectator is told depends on how many steps it did not see", async () => {
  const told = async (digs) => {
    const client = await table("dig", { games: [dig] });
    const { match, tokens } = client;
    const play = (player, type, more) =>
      client.bearer(tokens.seats[player])("play", { match, command: { type }, ...more });
    const rivals = [tokens.seats[1], tokens.spectator].map((token) => ({ token, ...listener(client, token) }));
    for (const { call } of rivals) await call("subscribe", { match, sentences: true });
    const waiting = rivals[0].call("wait", { match, afterRevision: 0 });
    for (let count = 0; count <= digs; count++) await play(0, "dig");
    await client.call("undo", { match });
    expect(await play(0, "done")).toEqual({ ok: true, revision: digs + 3, step: digs + 1 });
    const replies = [
      await waiting,
      await play(1, "dig", { expectRevision: 1 }),
      await play(1, "dig", { expectRevision: 1 }),
    ];
    for (const { call, token, heard } of rivals) {
      const [{ revision, step }] = (await call("list", { tokens: [token] })).matches;
      replies.push(
        revision,
        step,
        await call("view", { match }),
        await call("events", { match, sinceRevision: 1 }),
        heard,
      );
    }
    return JSON.parse(JSON.stringify(replies).replaceAll(match, "ID"));
  };
  const [few, many] = [await told(0), await told(4)];
  expect(many).toEqual(few);
  expect(many.slice(0, 3)).toMatchObject([{ revision: 1, step: 1 }, { ok: true, revision: 2, step: 2 }, { ok: false }]);
});
