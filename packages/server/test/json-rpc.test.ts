import { expect, test } from "vitest";
import { connect, ROLL, request, roll } from "./client.ts";

async function send(message, { server } = connect()) {
  const text = typeof message === "string" || message instanceof Uint8Array ? message : JSON.stringify(message);
  const reply = await server.handle(text, { trusted: true });
  return reply && JSON.parse(reply);
}

test.each([
  ["broken JSON", '{"jsonrpc": "2.0", "method', null, -32700],
  ["bytes that are not UTF-8", Buffer.from([0x22, 0xff, 0x22]), null, -32700],
  ["an empty batch", [], null, -32600],
  ["a number", 1, null, -32600],
  ["no version", { id: 3, method: "games" }, 3, -32600],
  ["a method that is no string, even without an id", { jsonrpc: "2.0", method: 1 }, null, -32600],
  ["params that are not structured", request("games", null, "a"), "a", -32600],
  ["an id that is an object", request("games", {}, {}), null, -32600],
  ["an unknown method", request("veiw", {}), 1, -32601],
  ["a method named __proto__", request("__proto__", {}), 1, -32601],
  ["a method named constructor", request("constructor", {}), 1, -32601],
  ["params by position", request("create", ["pig"]), 1, -32602],
  ["a game named by its path", request("create", { game: "./pig.ts" }), 1, -32602],
  ["a match named __proto__", request("close", { match: "__proto__" }), 1, -32001],
  ["too long a batch", Array(1001).fill(request("games")), null, -32003],
])("%s gets its error", async (_, message, id, code) => {
  expect(await send(message)).toEqual({ jsonrpc: "2.0", id, error: { code, message: expect.any(String) } });
});

test.each(["0", "null", '""', '"7"', "1.5", "9007199254740993", "-1e999"])(
  "the id %s comes back as it was",
  async (id) => {
    const { server } = connect();
    const text = `{"jsonrpc":"2.0","method":"close","params":{"match":"a \\" 1","id":2},"id":${id}}`;
    expect(await server.handle(text)).toContain(`"id":${id},`);
    expect(await server.handle(`[1,${text}]`)).toContain(`},{"jsonrpc":"2.0","id":${id},`);
  },
);

test("a notification is run and never answered, even when it fails", async () => {
  const client = connect();
  const { match } = await client.call("create", { game: "pig" });
  const notify = (method, params) => ({ jsonrpc: "2.0", method, params });
  expect(await send(notify("play", { match, player: 0, command: ROLL }), client)).toBeUndefined();
  expect(await send([notify("nothing"), notify("wait", { match, player: "all" })], client)).toBeUndefined();
  expect((await client.call("view", { match, player: 0 })).step).toBe(1);
});

test("a batch runs in order, and each request is answered alone", async () => {
  const client = connect();
  const { match } = await client.call("create", { game: "pig" });
  const play = { jsonrpc: "2.0", method: "play", params: { match, player: 0, command: ROLL } };
  const batch = [request("view", { match, player: 0 }, "a"), [], play, request("view", { match, player: 0 }, "b")];
  expect(await send(batch, client)).toMatchObject([
    { id: "a", result: { step: 0 } },
    { id: null, error: { code: -32600 } },
    { id: "b", result: { step: 1 } },
  ]);
});

test("a batch whose replies grow too large is cut short", async () => {
  const client = connect();
  const { match } = await client.call("create", { game: "pig", names: ["x".repeat(1_000_000), "y"] });
  const replies = await send([...Array(70).fill(request("record", { match })), request("close", { match })], client);
  expect(replies).toHaveLength(71);
  expect(replies[70].error.code).toBe(-32003);
  expect((await roll(client.call, match)).ok).toBe(true);
});

test("a misspelt parameter is named, never ignored", async () => {
  const { error } = await connect().call("play", { match: "m", player: 0, command: ROLL, expectedRevision: 0 });
  expect(error.message).toBe('Bad params: expectedRevision: no such field. Did you mean "expectRevision"?');
});

test("deep nesting is refused", async () => {
  const setup = "[".repeat(100_000) + "]".repeat(100_000);
  const { error } = await send(`{"jsonrpc":"2.0","id":1,"method":"create","params":{"game":"pig","setup":${setup}}}`);
  expect(error).toEqual({ code: -32602, message: expect.stringContaining("deeper than 100 levels") });
});

test("a __proto__ key is only data", async () => {
  const { call } = connect();
  const { match } = await call("create", { game: "pig" });
  const withKey = (fields) => ({ ...JSON.parse('{"__proto__":{"goal":1,"seed":"1"}}'), ...fields });
  expect((await call("create", withKey({ game: "pig" }))).error.message).toContain("__proto__: no such field");
  expect((await call("create", { game: "pig", setup: withKey({}) })).error.message).toContain(
    "__proto__: no such field",
  );
  expect((await call("play", { match, player: 0, command: withKey(ROLL) })).refusal.code).toBe("invalid-command");
  expect({}.goal).toBeUndefined();
});
