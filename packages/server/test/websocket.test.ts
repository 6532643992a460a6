import { on, once } from "node:events";
import { request as httpRequest } from "node:http";
import { createConnection } from "node:net";
import { json } from "node:stream/consumers";
import fc from "fast-check";
import { serveHttp } from "turnlog/server";
import { expect, onTestFinished, test } from "vitest";
import { WebSocket } from "ws";
import { connect, ROLL, request, roll } from "./client.ts";

const PAGE = "https://cards.example";

async function listen(options = {}) {
  const client = connect();
  const { url, port, close } = await serveHttp(client.server, { port: 0, ...options });
  onTestFinished(close);
  const open = async (settings, path = "/rpc") => {
    const socket = new WebSocket(`ws://127.0.0.1:${port}${path}`, settings);
    const messages = on(socket, "message");
    await once(socket, "open");
    const next = async () => JSON.parse((await messages.next()).value[0]);
    const call = (...args) => {
      socket.send(JSON.stringify(request(...args)));
      return next();
    };
    return { socket, next, call };
  };
  return { ...client, url, port, open };
}

test("a call carries its token as a parameter, and its reply comes before the update that it causes", async () => {
  const { call, next } = await (await listen()).open();
  const { match, tokens } = (await call("create", { game: "pig" })).result;
  expect((await call("view", { match, player: 0 })).error.code).toBe(-32002);
  expect((await call("view", { match, token: 7 })).error.code).toBe(-32602);
  const seat = { match, token: tokens.seats[0] };
  expect([
    await call("subscribe", seat),
    await next(),
    await call("play", { ...seat, command: ROLL }),
    await next(),
  ]).toMatchObject([
    { result: { ok: true } },
    { method: "update", params: { step: 0 } },
    { result: { step: 1 } },
    { method: "update", params: { step: 1 } },
  ]);
});

test("only the pages that are named may connect, by WebSocket or by fetch", async () => {
  const [closed, opened] = [await listen(), await listen({ allowedOrigins: [`${PAGE}/`] })];
  await expect(closed.open({ origin: PAGE })).rejects.toThrow("403");
  await expect(closed.open({ origin: `http://127.0.0.1:${closed.port}` })).rejects.toThrow("403");
  for (const origin of ["null", `${PAGE}.evil.example`, `${PAGE}:8443`])
    await expect(opened.open({ origin })).rejects.toThrow("403");
  await expect(opened.open({ origin: PAGE, headers: { host: "other.example" } })).rejects.toThrow("403");
  await expect(opened.open({}, "/other")).rejects.toThrow("404");
  expect((await (await opened.open({ origin: PAGE })).call("games")).result).toBeDefined();
  const preflight = await fetch(opened.url, { method: "OPTIONS", headers: { origin: PAGE } });
  expect([preflight.status, preflight.headers.get("access-control-allow-origin")]).toEqual([204, PAGE]);
  for (const origin of ["*", "null", "cards.example", `${PAGE}/play`]) {
    await expect(listen({ allowedOrigins: [origin] })).rejects.toThrow("is not an origin");
  }
});

test("a POST that offers HTTP/2 is still answered", async () => {
  const headers = { "content-type": "application/json", connection: "Upgrade, HTTP2-Settings", upgrade: "h2c" };
  const posted = httpRequest((await listen()).url, { method: "POST", headers }).end(JSON.stringify(request("games")));
  expect(await json((await once(posted, "response"))[0])).toHaveProperty("result.games");
});

test("a message of more than 1 MiB closes the connection with 1009", async () => {
  const { socket, next } = await (await listen()).open();
  socket.send(JSON.stringify(request("games")).padEnd(2 ** 20));
  expect(await next()).toHaveProperty("result");
  socket.send(" ".repeat(2 ** 20 + 1));
  expect((await once(socket, "close"))[0]).toBe(1009);
});

test("a subscriber that reads nothing is dropped, and the match goes on", async () => {
  const server = await listen();
  const { match, tokens } = await server.bearer()("create", { game: "pig", names: ["x".repeat(500_000), "y"] });
  const { call, socket } = await server.open();
  await call("subscribe", { match, token: tokens.seats[1] });
  socket.pause();
  const isConnected = async () => (await server.call("list")).matches[0].connected.length > 0;
  for (let steps = 0; await isConnected(); steps++) {
    expect(steps).toBeLessThan(200);
    await roll(server.call, match);
    await new Promise(setImmediate);
  }
  socket.terminate();
  expect((await roll(server.call, match)).ok).toBe(true);
});

test("connections and the rate of messages can be limited, and the health check answers to any name", async () => {
  const { open, url } = await listen({ maxConnections: 2, maxRate: 0.2 });
  const { call } = await open();
  const replies = [];
  while (!replies.at(-1)?.error) replies.push(await call("games", {}, "id"));
  expect([replies[1].error, replies.at(-1)]).toMatchObject([undefined, { id: "id", error: { code: -32003 } }]);
  const check = httpRequest(url.replace("rpc", "health"), {
    headers: { host: "10.0.0.7", connection: "keep-alive" },
  }).end();
  expect(await json((await once(check, "response"))[0])).toEqual({ ok: true });
  await expect(open()).rejects.toThrow();
});

test("any frames get well-formed replies or a close, and harm no other connection", async () => {
  const server = await listen();
  const bystander = await server.open();
  const { match, tokens } = await server.bearer()("create", { game: "pig" });
  const seat = { match, token: tokens.seats[0] };
  const values = fc.dictionary(
    fc.constantFrom("token", "sinceRevision", "sentences", "requestId", "returnView"),
    fc.jsonValue({ maxDepth: 1 }),
    { maxKeys: 1 },
  );
  const messages = fc
    .tuple(fc.constantFrom(["subscribe"], ["unsubscribe"], ["play", { command: ROLL }], ["list"]), values)
    .map(([[method, more], odd]) => Buffer.from(JSON.stringify(request(method, { ...seat, ...more, ...odd }))));
  // Its first byte holds the flags and the opcode. The mask is all zeros.
  const frames = fc
    .tuple(
      fc.oneof({ weight: 6, arbitrary: fc.constantFrom(0x81, 0x82) }, fc.nat(255)),
      fc.oneof({ weight: 4, arbitrary: messages }, fc.uint8Array()),
    )
    .map(([first, body]) => Buffer.from([first, 0xfe, body.length >> 8, body.length & 255, 0, 0, 0, 0, ...body]));
  const handshake =
    "GET /rpc HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n" +
    `Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: ${"A".repeat(22)}==\r\n\r\n`;
  const seen = new Set();
  const property = fc.asyncProperty(
    fc.array(fc.oneof({ weight: 9, arbitrary: frames }, fc.uint8Array()), { maxLength: 6 }),
    async (sent) => {
      const socket = createConnection(server.port, "127.0.0.1").end(Buffer.concat([Buffer.from(handshake), ...sent]));
      let rest = Buffer.concat(await socket.toArray());
      rest = rest.subarray(rest.indexOf("\r\n\r\n") + 4);
      while (rest.length > 0) {
        const [start, length] = rest[1] === 126 ? [4, rest.readUInt16BE(2)] : [2, rest[1]];
        const body = rest.subarray(start, start + length);
        if (rest[0] === 0x81) {
          const { method, result, error } = JSON.parse(body.toString());
          seen.add(method ?? error?.code ?? (result && "result"));
        } else if (rest[0] === 0x88 && length >= 2) seen.add(body.readUInt16BE());
        rest = rest.subarray(start + length);
      }
    },
  );
  await fc.assert(property, { seed: 18, numRuns: 300 });
  expect([...seen]).toEqual(expect.arrayContaining(["result", "update", -32700, -32602, -32002, 1002]));
  expect([seen.has(-32603), seen.has(undefined), server.logged]).toEqual([false, false, []]);
  expect((await bystander.call("view", seat)).result).toBeDefined();
});
