import { once } from "node:events";
import { createServer as createWebServer } from "node:http";
import { createConnection, createServer as createRelay } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { toy } from "@turnlog/fixtures/toy";
import fc from "fast-check";
import { z } from "turnlog";
import { connect } from "turnlog/client";
import { goofspiel, ticTacToe } from "turnlog/games";
import { createServer, serveHttp } from "turnlog/server";
import { expect, onTestFinished, test, vi } from "vitest";
import { WebSocketServer } from "ws";

const mark = (cell) => ({ type: "mark", cell });

/** A match that its host reaches directly, and its players through a network that can fail. */
async function table(game = "tic-tac-toe") {
  const server = createServer({ games: [ticTacToe, goofspiel] });
  const listener = await serveHttp(server, { port: 0 });
  const network = { losesReplies: false, sockets: [] };
  const relay = createRelay((near) => {
    const far = createConnection(listener.port, "127.0.0.1");
    near.pipe(far).on("data", (chunk) => (network.losesReplies ? cut() : near.write(chunk)));
    for (const socket of [near, far]) network.sockets.push(socket.on("error", () => {}));
  }).listen(0, "127.0.0.1");
  const cut = () => {
    network.losesReplies = false;
    for (const socket of network.sockets.splice(0)) socket.destroy();
  };
  await once(relay, "listening");
  const [direct, flaky] = [listener.url, `ws://127.0.0.1:${relay.address().port}/rpc`].map(connect);
  onTestFinished(() => {
    for (const closable of [direct, flaky, relay, server]) closable.close();
    cut();
    return listener.close();
  });
  const { match, tokens } = await direct.create({ game });
  const host = (method, params) => direct.call(method, { match, token: tokens.host, ...params });
  const join = (seat, connection = flaky) => connection.join({ match, token: tokens.seats[seat] });
  return { server, network, cut, host, join, match, tokens, direct, flaky };
}

test("a client has its view, its legal commands in words, and the log", async () => {
  const { join } = await table();
  const [first, second] = [join(0), join(1)];
  expect(first.snapshot).toMatchObject({ connection: "connecting", view: undefined, legal: [] });
  expect(await second.play(mark(0))).toMatchObject({ ok: false, refusal: { code: "not-your-turn" } });
  expect(await first.play(mark(4))).toEqual({ ok: true, revision: 1, step: 1 });
  expect(first.snapshot).toMatchObject({ connection: "open", player: 0, step: 1, legal: [], connected: [0, 1] });
  const { legal, labels, events, sentences } = await second.until(({ step }) => step === 1);
  expect([legal.length, labels.length, events.length]).toEqual([8, 8, 1]);
  expect(sentences).toEqual([{ step: 1, player: 0, command: expect.any(String), events: [expect.any(String)] }]);
});

test("after a dropped connection it catches up exactly, with an undo that it missed", async () => {
  const { join, host, cut, direct } = await table();
  const client = join(0);
  for (const [player, cell] of [
    [0, 0],
    [1, 1],
    [0, 2],
  ])
    await host("play", { player, command: mark(cell) });
  await client.until(({ step }) => step === 3);
  cut();
  await client.until(({ connection }) => connection === "reconnecting");
  await Promise.all([
    host("undo"),
    host("undo"),
    host("play", { player: 1, command: mark(8) }),
    host("play", { player: 0, command: mark(7) }),
  ]);
  const { view, events, sentences } = await client.until(({ revision }) => revision === 7);
  expect(events.map(({ cell }) => cell)).toEqual([0, 8, 7]);
  expect(await join(0, direct).until((fresh) => fresh.view)).toMatchObject({ view, events, sentences });
});

test("a play whose reply is lost happens once, and any other change says that it may have run", async () => {
  const { join, host, network, flaky } = await table("goofspiel");
  const client = join(0);
  await client.until(({ view }) => view);
  network.losesReplies = true;
  expect(await client.play({ type: "bid", card: 1 })).toEqual({ ok: true, revision: 1, step: 1 });
  expect((await host("view", { player: 0 })).step).toBe(1);
  network.losesReplies = true;
  await expect(flaky.create({ game: "goofspiel" })).rejects.toThrow("may have run");
});

test("a play that is repeated after the store failed keeps its id, until it has been answered", async () => {
  const { join, server } = await table();
  const client = join(1);
  await client.until(({ view }) => view);
  const handle = vi.spyOn(server, "handle").mockImplementationOnce(async (message, _, onRun) => {
    onRun();
    return JSON.stringify({ jsonrpc: "2.0", id: JSON.parse(message).id, error: { code: -32005, message: "Lost." } });
  });
  await expect(client.play(mark(0))).rejects.toMatchObject({ code: -32005 });
  for (const cell of [1, 0, 0]) await client.play(mark(cell));
  const ids = handle.mock.calls.map(([message]) => JSON.parse(message).params.requestId);
  expect(ids.map((id) => ids.indexOf(id))).toEqual([0, 1, 0, 3]);
});

test("closing one of two clients of a seat leaves the other following", async () => {
  const { join, host } = await table();
  const [leaving, staying] = [join(0), join(0)];
  await staying.until(({ view }) => view);
  leaving.close();
  await host("play", { player: 0, command: mark(0) });
  expect((await staying.until(({ step }) => step === 1)).events).toHaveLength(1);
  expect(leaving.snapshot).toMatchObject({ connection: "closed", step: 0 });
  await expect(leaving.play(mark(1))).rejects.toThrow("was closed");
});

test("a wrong token, a closed match and too large a command are errors that say so", async () => {
  const { join, host, match, direct } = await table();
  await expect(direct.join({ match, token: "wrong" }).until(({ view }) => view)).rejects.toMatchObject({
    code: -32002,
  });
  const client = join(0);
  await expect(client.play({ type: "é".repeat(600_000) })).rejects.toThrow("larger than the limit");
  await client.until(({ view }) => view);
  await host("close");
  expect((await client.until(({ error }) => error)).error.message).toBe("The match was closed.");
  expect(client.snapshot.connection).toBe("closed");
});

test("whatever else a WebSocket sends closes the connection with an error that names it", async () => {
  const parts = { jsonrpc: fc.constantFrom("2.0", 2), id: fc.nat(2), result: fc.constantFrom(null, 0, "") };
  const nearly = fc.record({ ...parts, method: fc.constant("update") }, { requiredKeys: ["jsonrpc"] });
  const frames = fc.sample(fc.oneof(fc.string(), fc.json(), fc.uint8Array(), nearly.map(JSON.stringify)), {
    seed: 1,
    numRuns: 40,
  });
  const stranger = new WebSocketServer({ host: "127.0.0.1", port: 0 });
  onTestFinished(() => stranger.close());
  stranger.on("connection", (socket, { url }) => socket.send(frames[url.slice(1)]));
  await once(stranger, "listening");
  for (const index of frames.keys()) {
    const url = `ws://127.0.0.1:${stranger.address().port}/${index}`;
    const server = connect(url);
    const client = server.join({ match: "any", token: "any" });
    await expect(server.call("games")).rejects.toThrow(`${url} is not a turnlog server's /rpc.`);
    expect(client.snapshot).toMatchObject({ connection: "closed", error: { name: "ServerError" } });
  }
});

test("a seat can be invited and can resign, and nobody but the friend has its token", async () => {
  const { direct } = await table();
  const [key, friendKey] = ["the key of the creator", "the key of the friend"];
  const { match, tokens } = await direct.start({ game: "goofspiel", seats: [{ kind: "me" }, { kind: "friend" }], key });
  const creator = direct.join({ match, token: tokens[0] });
  await creator.until(({ emptySeats }) => emptySeats?.includes(1));
  const [{ code }] = (await direct.info({ match, token: tokens[0], key })).invitations;
  const [token] = (await direct.accept({ match, code, key: friendKey })).tokens;
  await expect(direct.accept({ match, code, key })).rejects.toThrow("has taken this seat");
  expect(await direct.join({ match, token }).resign()).toMatchObject({ ok: true });
  expect(await creator.until(({ outcome }) => outcome)).toMatchObject({
    emptySeats: [],
    result: expect.stringContaining("resigned"),
  });
  expect((await direct.rematch({ match, token })).match).not.toBe(match);
});

test("a wrong address is an error that names it", async () => {
  const web = createWebServer((_, response) => response.end("<html>")).listen(0, "127.0.0.1");
  onTestFinished(() => web.close());
  await once(web, "listening");
  const address = `127.0.0.1:${web.address().port}/rpc`;
  await expect(connect(`ws://${address}`).call("games")).rejects.toThrow(`${address} answered with HTTP status 200`);
  expect(() => connect(address)).toThrow("is no server's address");
});

/** A game whose every step has an event of this many characters. */
const wordy = (length) =>
  toy({
    schemas: { ...toy({}).schemas, event: z.object({ type: z.literal("went"), map: z.string() }) },
    resolve: ({ emit }) => emit({ type: "went", map: "x".repeat(length) }),
    outcome: () => undefined,
    describe: () => "A step.",
  });

test("an update that takes more than a minute over a slow link arrives, on the first connection", async () => {
  // Both ends look for silence at intervals, so those are all the time that has to pass.
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  onTestFinished(() => void vi.useRealTimers());
  const server = createServer({ games: [wordy(2_200_000)] });
  const listener = await serveHttp(server, { port: 0 });
  const direct = connect(listener.url);
  const { match, tokens } = await direct.create({ game: "toy" });
  await direct.call("play", { match, token: tokens.seats[0], command: { type: "go" } });
  direct.close();

  const links = [];
  const relay = createRelay((near) => {
    const link = { near, far: createConnection(listener.port, "127.0.0.1"), held: Buffer.alloc(0) };
    for (const socket of [near, link.far]) socket.on("error", () => {});
    near.pipe(link.far).on("data", (chunk) => (link.held = Buffer.concat([link.held, chunk])));
    links.push(link);
  }).listen(0, "127.0.0.1");
  await once(relay, "listening");
  const slow = connect(`ws://127.0.0.1:${relay.address().port}/rpc`);
  onTestFinished(() => {
    for (const closable of [slow, relay]) closable.close();
    for (const { near, far } of links) for (const socket of [near, far]) socket.destroy();
    return listener.close(server.close());
  });
  const client = slow.join({ match, token: tokens.spectator });
  let seconds = 0;
  while (!client.snapshot.view && links.length <= 1) {
    await sleep(5);
    const [link] = links;
    if (!link?.held.length) continue;
    link.near.write(link.held.subarray(0, 32_000));
    link.held = link.held.subarray(32_000);
    vi.advanceTimersByTime(1000);
    seconds++;
  }
  expect([links.length, client.snapshot.events[0]?.map.length, seconds > 60]).toEqual([1, 2_200_000, true]);
});

test("first updates that are each larger than may be left unread all arrive", async () => {
  const long = wordy(9_000_000);
  const server = createServer({ games: [long] });
  const listener = await serveHttp(server, { port: 0 });
  const connection = connect(listener.url);
  onTestFinished(() => Promise.all([connection.close(), listener.close(server.close())]));
  const seats = [];
  for (const _ of [1, 2, 3]) {
    const { match, tokens } = await connection.create({ game: long.name });
    seats.push({ match, token: tokens.seats[0] });
    await connection.call("play", { ...seats.at(-1), command: { type: "go" } });
  }
  const snapshots = await Promise.all(seats.map((seat) => connection.join(seat).until(({ view }) => view)));
  expect(snapshots.map(({ events }) => events[0].map.length)).toEqual(Array(3).fill(9_000_000));
});

test("a client that names its player can undo", async () => {
  const { direct, match, tokens } = await table();
  const client = direct.join({ match, token: tokens.host, player: 0 });
  await client.play(mark(4));
  expect(await client.undo()).toEqual({ ok: true, revision: 2, step: 0 });
});
