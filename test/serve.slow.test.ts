import { once } from "node:events";
import { readFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { Worker } from "node:worker_threads";
import { readRecord } from "turnlog/record";
import { expect, onTestFinished, test } from "vitest";
import { findProgram } from "./support/programs.ts";
import { request, serve, serveOnPort, unwrap } from "./support/server.ts";
import { PIG, ROOT, USER_ENV, workspace } from "./support/turnlog.ts";

const python = findProgram("python3");
const BET = { type: "bet" };
const ROLL = { type: "roll" };

test("a game that prints or throws spoils neither the protocol nor another match", async () => {
  const noisy = PIG.replace("export default", 'console.log("loading");\nexport default')
    .replace(
      "const face =",
      'console.log("rolling"); process.stdout.write("no newline"); Promise.reject(1); const face =',
    )
    .replace('emit({ type: "banked"', 'throw new Error("no bank"); emit({ type: "banked"');
  const server = serve(workspace({ "pig.ts": noisy }), ["--game", "pig.ts"]);
  const { match } = await server.call("create", { game: "pig", seed: "42" });
  const other = await server.call("create", { game: "kuhn-poker" });
  expect(await server.call("play", { match, player: 0, command: ROLL })).toEqual({ ok: true, revision: 1, step: 1 });
  expect((await server.call("play", { match, player: 0, command: { type: "hold" } })).error.code).toBe(-32004);
  expect((await server.call("play", { match: other.match, player: 0, command: BET })).ok).toBe(true);
  expect((await server.call("create", { game: "pig.ts" })).error.code).toBe(-32602);
  const { status, stderr } = await server.stop();
  expect(status).toBe(0);
  expect(stderr).toMatch(
    /loading\nrolling\nno newline.*no bank\. To repeat it: [^\n]* --game \S*pig\.ts\n\s+at [^\n]*pig\.ts:\d+/s,
  );
});

test("after kill -9 amid play, every match goes on with the same tokens and dice", async () => {
  const space = workspace({ "pig.ts": PIG });
  const args = ["--dir", "kept", "--game", "pig.ts"];
  let server = await serveOnPort(space, args);
  const tables = await Promise.all([1, 2, 3, 4].map(() => server.call("create", { game: "pig", seed: "same" })));
  const rollOn = async (table, goal) => {
    const { match, tokens } = table;
    const { active, revision, step } = await server.call("view", { match }, tokens.seats[0]);
    expect(revision).toBeGreaterThanOrEqual(table.revision);
    if (step >= goal) return;
    const played = await server.call(
      "play",
      { match, command: ROLL, expectRevision: revision },
      tokens.seats[active[0]],
    );
    table.revision = played.revision;
    await rollOn(table, goal);
  };
  const interrupted = Promise.allSettled(tables.slice(1).map((table) => rollOn(table, 1000)));
  await rollOn(tables[0], 10);
  tables[0].revision = (await server.call("undo", { match: tables[0].match }, tables[0].tokens.host)).revision;
  await server.stop("SIGKILL");
  await interrupted;

  server = await serveOnPort(space, args);
  tables.push(await server.call("create", { game: "pig", seed: "same" }));
  const goal = Math.max(...tables.map(({ revision }) => revision)) + 5;
  await Promise.all(tables.map((table) => rollOn(table, goal)));
  expect(new Set(tables.map(({ match }) => space.read(`kept/${match}.jsonl`))).size).toBe(1);
  expect(space.turnlog("serve", "--dir", "kept")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("in use"),
  });
});

test("1,000 matches open at once lose no step, with fewer descriptors than matches", async () => {
  const space = workspace();
  const start = () => serve(space, ["--dir", "kept"], { ulimit: "-n 256" });
  let server = start();
  const created = await server.send(Array(1000).fill(request("create", { game: "kuhn-poker" })));
  const bet = (player) => server.send(created.map(({ match }) => request("play", { match, player, command: BET })));
  expect(await bet(0)).toEqual(Array(1000).fill({ ok: true, revision: 1, step: 1 }));
  await server.stop("SIGKILL");
  server = start();
  expect(await bet(1)).toEqual(Array(1000).fill({ ok: true, revision: 2, step: 2 }));
  expect(await server.stop()).toEqual({ status: 0, stderr: "" });
  const records = created.map(({ match }) => readRecord(space.path(`kept/${match}.jsonl`)));
  expect(records.filter(({ length, ending }) => length === 2 && ending.end === "finished")).toHaveLength(1000);
});

test("steps are saved while connections hold every descriptor", async () => {
  const descriptors = 256;
  const server = await serveOnPort(workspace(), ["--dir", "kept"], { ulimit: `-n ${descriptors}` });
  const { match, tokens } = await server.call("create", { game: "kuhn-poker" });
  const [first, ...idle] = Array.from({ length: descriptors }, () => connect(server.port, "127.0.0.1"));
  onTestFinished(() => {
    for (const socket of [first, ...idle]) socket.destroy();
  });
  // The server drops a connection that it has no descriptor for.
  await Promise.race(idle.map((socket) => new Promise((dropped) => socket.on("error", dropped).on("close", dropped))));
  const body = JSON.stringify([request("play", { match, player: 0, command: BET }), request("undo", { match })]);
  const headers = `Host: localhost\r\nContent-Type: application/json\r\nAuthorization: Bearer ${tokens.host}`;
  first.write(`POST /rpc HTTP/1.0\r\n${headers}\r\nContent-Length: ${body.length}\r\n\r\n${body}`);
  const [, reply] = (await first.toArray()).join("").split("\r\n\r\n");
  expect(unwrap(JSON.parse(reply))).toMatchObject([{ ok: true }, { ok: true }]);
});

test("when a file can grow no more, the match stays at its last acknowledged step", async () => {
  const space = workspace();
  const server = serve(space, ["--dir", "kept"], { ulimit: "-f 4" });
  const { match } = await server.call("create", { game: "goofspiel", setup: { cards: 13 } });
  let turn;
  let result;
  do {
    const [player] = (await server.call("view", { match, player: "public" })).active;
    turn = await server.call("view", { match, player });
    result = await server.call("play", { match, player, command: turn.legal[0] });
  } while (result.ok);
  expect(result.error.code).toBe(-32005);
  expect(await server.call("view", { match, player: turn.active[0] })).toEqual(turn);
  expect(readRecord(space.path(`kept/${match}.jsonl`)).length).toBe(turn.step);
  expect((await server.stop()).stderr).toContain("the file is as large as it may be");
});

test.skipIf(!python)("the example client plays a hand", async () => {
  const client = readFileSync(join(ROOT, "examples/python/play_over_http.py"), "utf8");
  const space = workspace({ "client.py": client });
  const { url } = await serveOnPort(space, []);
  const result = space.exec(python, ["client.py", url], { env: { ...USER_ENV, no_proxy: "127.0.0.1" } });
  expect(result).toEqual({ status: 0, stdout: expect.stringMatching(/^\{'winners': \[[01]\], 'scores'/), stderr: "" });
});

test("with a port, matches are kept unless --memory is given", async () => {
  const space = workspace();
  const survives = async (...args) => {
    const first = await serveOnPort(space, args);
    const { match, tokens } = await first.call("create", { game: "kuhn-poker" });
    await first.stop("SIGTERM");
    const second = await serveOnPort(space, args);
    const { error } = await second.call("view", { match }, tokens.seats[0]);
    await second.stop("SIGTERM");
    return !error && readRecord(space.path(`matches/served/${match}.jsonl`)).length === 0;
  };
  expect([await survives(), await survives("--memory")]).toEqual([true, false]);
});

test("flags that cannot work are refused", () => {
  const { turnlog } = workspace({ taken: "" });
  expect(turnlog("serve", "--host", "localhost")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("--port"),
  });
  expect(turnlog("serve", "--dir", "taken/x")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("not a folder"),
  });
});

test("a listed bot that suits no game is refused at the start", () => {
  const { status, stderr } = workspace().turnlog("serve", "--bot", "nope");
  expect([status, stderr]).toEqual([2, expect.stringMatching(/"nope" suits none of the \d+ games.*mcts/)]);
});

test("of two servers that start at once on a dead one's lock, exactly one has the folder", async () => {
  const names = Array.from({ length: 100 }, (_, index) => `folder-${index}`);
  const space = workspace(Object.fromEntries(names.map((name) => [`${name}/server.lock`, `${process.pid} 1\n`])));
  // Threads, because they can be let go at the same instant.
  const racer = `
    const { workerData: { entry, dirs, arrivals }, parentPort } = require("node:worker_threads");
    import(entry).then(({ createServer }) => {
      parentPort.postMessage(dirs.map((dir, round) => {
        if (Atomics.add(arrivals, round, 1) === 0) Atomics.wait(arrivals, round, 1);
        else Atomics.notify(arrivals, round);
        try {
          return createServer({ games: [], dir }) && "has it";
        } catch (error) {
          return /is in use by another server/.test(error.message) ? "is refused" : error.message;
        }
      }));
    });`;
  const workerData = {
    entry: pathToFileURL(join(ROOT, "dist/packages/server/src/index.js")).href,
    dirs: names.map((name) => space.path(name)),
    arrivals: new Int32Array(new SharedArrayBuffer(names.length * Int32Array.BYTES_PER_ELEMENT)),
  };
  const threads = [1, 2].map(() => new Worker(racer, { eval: true, workerData }));
  onTestFinished(() => Promise.all(threads.map((thread) => thread.terminate())));
  const [[first], [second]] = await Promise.all(threads.map((thread) => once(thread, "message")));
  expect(names.map((_, round) => [first[round], second[round]].sort())).toEqual(
    names.map(() => ["has it", "is refused"]),
  );
});
