import { once } from "node:events";
import { request as httpRequest } from "node:http";
import { createConnection } from "node:net";
import { text } from "node:stream/consumers";
import { serveHttp } from "turnlog/server";
import { expect, onTestFinished, test } from "vitest";
import { connect, request } from "./client.ts";

const CREATE = JSON.stringify(request("create", { game: "kuhn-poker" }));

async function listen(options = {}, settings = {}) {
  const client = connect(settings);
  const { port, url, close } = await serveHttp(client.server, { port: 0, ...options });
  onTestFinished(close);
  const start = (body, headers = {}, more = {}) =>
    httpRequest(url, { method: "POST", headers: { "content-type": "application/json", ...headers }, ...more }).end(
      body,
    );
  const post = async (...args) => {
    const [response] = await once(start(...args), "response");
    const body = await text(response);
    return { status: response.statusCode, ...(body && JSON.parse(body)) };
  };
  return { ...client, port, url, start, post };
}

test("it listens on loopback, and takes a bearer token", async () => {
  const { url, port, post } = await listen();
  expect(url).toBe(`http://127.0.0.1:${port}/rpc`);
  const { match, tokens } = (await post(CREATE, { "content-type": "Application/JSON; charset=utf-8" })).result;
  const view = JSON.stringify(request("view", { match, player: 0 }));
  expect(await post(view, { authorization: `Bearer ${tokens.seats[0]}` })).toMatchObject({ result: { active: [0] } });
  expect(await post(view)).toMatchObject({ status: 200, error: { code: -32002 } });
  expect(await post('{"jsonrpc":"2.0","method":"games"}')).toEqual({ status: 204 });
});

test("behind a proxy on this machine, each caller has only its share of the matches", async () => {
  const { post } = await listen({}, { maxMatchesPerAddress: 1 });
  const codes = [];
  for (const forwarded of ["192.0.2.1", "made up, 192.0.2.1", "192.0.2.2", undefined, undefined]) {
    codes.push((await post(CREATE, forwarded && { "x-forwarded-for": forwarded })).error?.code);
  }
  expect(codes).toEqual([undefined, -32003, undefined, undefined, undefined]);
});

test.each([
  ["an Origin", { origin: "https://page.example" }, {}, 403],
  ["a sandboxed page's Origin", { origin: "null" }, {}, 403],
  ["a preflight", { origin: "http://localhost:3000" }, { method: "OPTIONS" }, 403],
  ["a foreign Host", { host: "page.example" }, {}, 403],
  ["a Host that only begins well", { host: "127.0.0.1.page.example:80" }, {}, 403],
  ["a form's content type", { "content-type": "text/plain; x=application/json" }, {}, 415],
  ["another verb", {}, { method: "PUT" }, 405],
  ["another path", {}, { path: "/" }, 404],
])("%s is turned away", async (_, headers, more, status) => {
  const { post } = await listen();
  const body = more.method ? undefined : CREATE;
  expect(await post(body, headers, more)).toMatchObject({ status, id: null, error: { code: expect.any(Number) } });
});

test("it answers to localhost, and to the names that it is given", async () => {
  const { post, port } = await listen({ allowedHosts: ["Games.example"] });
  for (const host of [`localhost:${port}`, `[::1]:${port}`, "games.example"]) {
    expect((await post(CREATE, { host })).status).toBe(200);
  }
});

test.each([{}, { "transfer-encoding": "chunked" }])("a body may be 1 MiB and no more, with %o", async (headers) => {
  const { post } = await listen();
  expect(await post(CREATE.padEnd(2 ** 23), headers)).toMatchObject({ status: 413, error: { code: -32003 } });
  expect(await post(CREATE.padEnd(2 ** 20), headers)).toMatchObject({ status: 200, result: { revision: 0 } });
});

test("a client that hangs up gives back its waits", async () => {
  const { post, start, call } = await listen();
  const { match, tokens } = (await post(CREATE)).result;
  const waits = JSON.stringify(Array(32).fill(request("wait", { match })));
  const connection = start(waits, { authorization: `Bearer ${tokens.seats[1]}` }).on("error", () => {});
  const isFull = async () => "error" in (await call("wait", { match, player: 1, timeoutMs: 1 }));
  await once(connection, "finish");
  await post(CREATE);
  await expect.poll(isFull, { timeout: 60_000 }).toBe(true);
  connection.destroy();
  await expect.poll(isFull, { timeout: 30_000 }).toBe(false);
});

test("a crowded server keeps no more connections alive", async () => {
  const { port, start } = await listen();
  const keeps = async () => {
    const [response] = await once(start(CREATE, { connection: "keep-alive" }, { agent: false }), "response");
    return response.resume().headers.connection;
  };
  expect(await keeps()).toBe("keep-alive");
  const crowd = Array.from({ length: 512 }, () => createConnection(port, "127.0.0.1").on("error", () => {}));
  await Promise.all(crowd.map((socket) => once(socket, "connect")));
  expect(await keeps()).toBe("close");
});

test("a port in use is a clear error", async () => {
  const { server, port } = await listen();
  await expect(serveHttp(server, { port })).rejects.toThrow(`port ${port}: the port is in use.`);
});
