import pig from "@turnlog/fixtures/pig";
import fc from "fast-check";
import { startMatch } from "turnlog";
import { formatRecord } from "turnlog/record";
import { ERROR_CODES } from "turnlog/server";
import { expect, test } from "vitest";
import { connect, emptyFolder, ROLL, request, roll } from "./client.ts";

const METHODS = [
  "games",
  "create",
  "view",
  "events",
  "wait",
  "play",
  "undo",
  "fork",
  "record",
  "resign",
  "info",
  "rematch",
];
const CLIENT_ERRORS = Object.values(ERROR_CODES).filter((code) => code !== ERROR_CODES.internalError);
const junk = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.constantFrom("__proto__", JSON.parse('{"__proto__":{"a":1}}')));
const mostly = (...values) => fc.oneof({ weight: 8, arbitrary: fc.constantFrom(...values) }, junk);

function messagesAbout(match) {
  const fields = {
    game: mostly("pig", "goofspiel"),
    setup: mostly({}, { goal: 0 }),
    player: mostly(0, 1, 2, -1, 0.5, "all", "public"),
    command: mostly(ROLL, { type: "hold" }, { type: "roll", extra: 1 }),
    ...Object.fromEntries(["seed", "since", "at", "expectRevision", "afterRevision"].map((key) => [key, mostly(0, 3)])),
  };
  const some = fc.subarray(Object.keys(fields), { maxLength: 2 });
  const params = fc
    .tuple(fc.record(fields), some, mostly({ match }, { match, player: 0 }, { match, player: 0, command: ROLL }, {}))
    .map(([values, keys, base]) => ({ ...base, ...Object.fromEntries(keys.map((key) => [key, values[key]])) }));
  const one = fc.record({ jsonrpc: mostly("2.0"), id: mostly(1, "a", undefined), method: mostly(...METHODS), params });
  const json = fc.oneof({ weight: 4, arbitrary: one }, fc.array(fc.oneof(one, junk), { maxLength: 4 }));
  const bytes = json.map((message) => Buffer.from(JSON.stringify(message)));
  const damaged = fc
    .tuple(bytes, fc.nat(), fc.nat(255))
    .map(([sound, at, byte]) => sound.with(at % sound.length, byte));
  return fc.oneof({ weight: 4, arbitrary: bytes }, { weight: 1, arbitrary: damaged }, fc.uint8Array());
}

test("any message gets a well-formed reply, and harms no match that it does not name", async () => {
  const { server, call, logged } = connect();
  const [target, bystander] = await Promise.all(
    [1, 2].map(async (seed) => (await call("create", { game: "pig", seed })).match),
  );
  await roll(call, bystander, 3);
  const before = await call("record", { match: bystander });
  const seen = new Set();
  const property = fc.asyncProperty(messagesAbout(target), async (message) => {
    const hangUp = new AbortController();
    const pending = server.handle(message, { trusted: true, signal: hangUp.signal });
    hangUp.abort();
    for (const { jsonrpc, id, result, error } of [JSON.parse((await pending) ?? "[]")].flat()) {
      expect([jsonrpc, id !== undefined, !result === !error]).toEqual(["2.0", true, false]);
      if (error) expect(CLIENT_ERRORS).toContain(error.code);
      seen.add(error?.code ?? "result");
    }
  });
  await fc.assert(property, { seed: 9, numRuns: 3000 });
  expect([...seen]).toEqual(expect.arrayContaining(["result", -32700, -32600, -32601, -32602]));
  expect(logged).toEqual([]);
  expect(await call("record", { match: bystander })).toEqual(before);
  expect({}.a).toBeUndefined();
});

test("odd seats, clocks, tokens and revisions are accepted or refused, and never fault the server", async () => {
  const { server, call, logged } = connect();
  const { match } = await call("create", { game: "pig" });
  const seating = {
    bots: mostly([null, "random"], [null, null], [], [null, "policy:file=a.json"], [null, "rollout:base=exec:a"], [1]),
    timeLimit: mostly({ turnMs: 60_000 }, { turnMs: 0 }, { turnMs: 2 ** 41 }, { turnMs: 2 ** 31, bankMs: 5 }, {}),
  };
  const calls = {
    create: { game: fc.constant("pig"), ...seating },
    fork: { match: fc.constant(match), ...seating },
    list: { tokens: mostly([], ["a"], [0], Array(1001).fill("a")) },
    events: { match: fc.constant(match), player: mostly(0), sinceRevision: mostly(0, 1, -1, 2 ** 53) },
  };
  const messages = Object.entries(calls).map(([name, params]) => fc.record(params).map((odd) => request(name, odd)));
  const seen = new Set();
  for (const message of fc.sample(fc.oneof(...messages), { seed: 9, numRuns: 400 })) {
    const { error } = JSON.parse(await server.handle(JSON.stringify(message), { trusted: true }));
    seen.add(`${message.method} ${error?.code ?? "ok"}`);
  }
  server.close();
  expect(seen).toEqual(new Set(Object.keys(calls).flatMap((name) => [`${name} ok`, `${name} -32602`])));
  expect(logged).toEqual([]);
});

test("through any plays, undos and restarts, a stored match is the engine's and its revision counts the changes", async () => {
  const actions = fc.array(fc.constantFrom("roll", "roll", "hold", "hold", "undo", "restart"), { minLength: 20 });
  const property = fc.asyncProperty(actions, async (script) => {
    const dir = emptyFolder();
    const options = { seed: "3", setup: { goal: 6 } };
    const model = startMatch(pig, options);
    let client = connect({ dir });
    const { match } = await client.call("create", { game: "pig", ...options });
    let changes = 0;
    for (const type of script) {
      if (type === "restart") {
        client.server.close();
        client = connect({ dir });
        continue;
      }
      const player = model.active[0] ?? 0;
      const ok = type === "undo" ? model.undo() !== undefined : model.play(player, { type }).ok;
      const sent = type === "undo" ? request(type, { match }) : request("play", { match, player, command: { type } });
      changes += Number(ok);
      expect(await client.call(sent.method, sent.params)).toMatchObject({
        ok,
        revision: changes,
        step: model.stepCount,
      });
    }
    client.server.close();
    expect((await connect({ dir }).call("record", { match })).record).toBe(formatRecord(model));
  });
  await fc.assert(property, { seed: 9, numRuns: 8 });
});
