import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { POSTGRES, startPostgres } from "@turnlog/fixtures/postgres";
import { connect } from "turnlog/client";
import { readRecord } from "turnlog/record";
import { expect, onTestFinished, test } from "vitest";
import { request, serve, serveOnPort, unwrap } from "./support/server.ts";
import { ROOT, workspace } from "./support/turnlog.ts";
import { eventually } from "./support/waiting.ts";

const RULE_FAILED = -32004;
const COUNT = { type: "count" };
const UNRULY = readFileSync(join(ROOT, "tools/fixtures/unruly.ts"), "utf8");
const ARGS = ["--game", "unruly.ts"];

const unruly = (files) => workspace({ "unruly.ts": UNRULY, ...files });

function connectTo({ url }) {
  const connection = connect(url);
  onTestFinished(connection.close);
  return connection;
}

test.each([
  ["loop", /did not return within 500 ms/, ["--step-timeout", "500"]],
  ["hoard", /memory/, ["--step-timeout", "60000", "--dir", "kept"]],
  ["buffers", /more than 512 MiB/, ["--step-timeout", "60000"]],
  ["abort", /killed/, ["--dir", "kept"]],
])("a rule that does %s fails its own request, and the rest of the batch runs once", async (type, reason, flags) => {
  const server = serve(unruly(), [...ARGS, ...flags]);
  const [bad, good] = await server.send(Array(2).fill(request("create", { game: "unruly" })));
  const play = ({ match }, command, requestId) => request("play", { match, player: 0, command, requestId });
  await server.send([play(good, COUNT), play(good, COUNT, "a"), request("undo", { match: good.match })]);
  expect(await server.send([play(bad, COUNT), play(bad, { type }), play(bad, COUNT), play(good, COUNT)])).toEqual([
    { ok: true, revision: 1, step: 1 },
    { error: { code: RULE_FAILED, message: expect.stringMatching(reason) } },
    { ok: true, revision: 2, step: 2 },
    { ok: true, revision: 4, step: 2 },
  ]);
  expect(await server.send(play(good, COUNT, "a"))).toEqual({ ok: true, revision: 2, step: 2 });
  expect(await server.stop()).toEqual({ status: 0, stderr: expect.stringMatching(reason) });
});

test.each([
  ["loop", ["--step-timeout", "500"]],
  ["abort", ["--dir", "kept"]],
])("requests sent one to a line each run once, though a rule among them does %s", async (type, flags) => {
  const server = serve(unruly(), [...ARGS, ...flags]);
  const { match } = await server.call("create", { game: "unruly" });
  const play = (command, id) => request("play", { match, player: 0, command }, id);
  expect(await server.send(play(COUNT))).toMatchObject({ step: 1 });
  server.write(play(COUNT, "é"), play({ type }, "bad"), play(COUNT, "ü"));
  const replies = [await server.readLine(), await server.readLine(), await server.readLine()].map(JSON.parse);
  expect(replies).toMatchObject([
    { id: "é", result: { step: 2 } },
    { id: "bad", error: { code: RULE_FAILED } },
    { id: "ü", result: { step: 3 } },
  ]);
  expect(await server.call("view", { match, player: 0 })).toMatchObject({ view: { count: 3 } });
  expect((await server.stop()).status).toBe(0);
});

test("a fault on stdio loses nothing that came before it, however much or odd that was", async () => {
  const server = serve(unruly(), ARGS);
  const [{ match }, closed] = await server.send(Array(2).fill(request("create", { game: "unruly" })));
  const play = (type, id, at = match) => request("play", { match: at, player: 0, command: { type } }, id);
  const PLAYS = 300;
  for (let step = 1; step <= PLAYS; step++) {
    const [mine] = await server.send([play(`${step}\t\n${"é".repeat(2000)}`), play("count", 2, closed.match)]);
    expect(mine.step).toBe(step);
  }
  await server.call("close", { match: closed.match });
  server.stdin.write(Buffer.concat([Buffer.from("\r\n \t\n{\n"), Buffer.of(0xff, 0x0a)]));
  const last = `${JSON.stringify(play("last", "ü"))}\n`;
  server.stdin.write(`${JSON.stringify([play("count", "a"), play("exit", "b")])}\n${last.slice(0, 30)}`);
  const replies = [await server.readLine(), await server.readLine(), await server.readLine()];
  server.stdin.write(last.slice(30));
  expect([...replies, await server.readLine()].map(JSON.parse)).toMatchObject([
    { error: { code: -32700 } },
    { error: { code: -32700 } },
    [{ result: { step: PLAYS + 1 } }, { error: { code: RULE_FAILED } }],
    { id: "ü", result: { step: PLAYS + 2 } },
  ]);
  const { events } = await server.call("events", { match, player: 0 });
  const counted = Array.from({ length: PLAYS }, (_, index) => `${index + 1}\t\n${"é".repeat(2000)}`);
  expect(events.map(({ after }) => after)).toEqual([...counted, "count", "last"]);
  expect((await server.call("view", { match: closed.match, player: 0 })).error.code).toBe(-32001);
});

test("whenever a worker is killed, each request is answered once and counts once", async () => {
  const server = serve(unruly(), [...ARGS, "--dir", "kept"]);
  const { match } = await server.call("create", { game: "unruly" });
  const play = request("play", { match, player: 0, command: COUNT, returnView: true });
  const round = Array.from({ length: 60 }, (_, index) => (index % 3 === 2 ? request("undo", { match }) : play));
  let [revision, step] = [0, 0];
  for (let kills = 0; kills < 3; kills++) {
    server.write(...round);
    for (const [index, sent] of round.entries()) {
      if (index === 10) server.killRules();
      const expected = { ok: true, revision: ++revision, step: sent === play ? ++step : --step };
      expect(unwrap(JSON.parse(await server.readLine()))).toMatchObject(expected);
    }
  }
  expect(await server.stop()).toEqual({ status: 0, stderr: expect.stringContaining("SIGKILL") });
});

test("a rule that hangs holds up no other match", async () => {
  const looping = UNRULY.replace(
    "for (;;);",
    'console.log("looping"); Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);',
  );
  const server = await serveOnPort(workspace({ "unruly.ts": looping }), [...ARGS, "--step-timeout", "600000"]);
  const play = ({ match, tokens }, type) => server.call("play", { match, command: { type } }, tokens.seats[0]);
  const [bad, good] = [
    await server.call("create", { game: "unruly" }),
    await server.call("create", { game: "unruly" }),
  ];
  await play(good, "count");
  play(bad, "loop").catch(() => {});
  await eventually(() => expect(server.stderr()).toContain("looping"));
  expect(await play(good, "count")).toEqual({ ok: true, revision: 2, step: 2 });
});

test("SIGTERM while a rule loops on stdio still answers what was read", async () => {
  const looping = UNRULY.replace("for (;;);", 'console.log("looping"); for (;;);');
  const server = serve(workspace({ "unruly.ts": looping }), ARGS);
  const { match } = await server.call("create", { game: "unruly" });
  server.write(...["count", "loop", "count"].map((type) => request("play", { match, player: 0, command: { type } })));
  await eventually(() => expect(server.stderr()).toContain("looping"));
  const stopped = server.stop("SIGTERM");
  const replies = [await server.readLine(), await server.readLine(), await server.readLine()];
  expect(unwrap(replies.map(JSON.parse))).toMatchObject([{ step: 1 }, { error: { code: RULE_FAILED } }, { step: 2 }]);
  expect((await stopped).status).toBe(0);
});

test("a long match without --dir goes on after a fault, though reading it takes longer than a step may", async () => {
  const server = serve(unruly(), [...ARGS, "--step-timeout", "250"]);
  const { match } = await server.call("create", { game: "unruly" });
  const play = (type) => request("play", { match, player: 0, command: { type } });
  for (let batch = 0; batch < 20; batch++) await server.send(Array(50).fill(play("c".repeat(15_000))));
  expect((await server.send(play("exit"))).error.code).toBe(RULE_FAILED);
  expect(await server.send(play("count"))).toMatchObject({ ok: true });
});

test("a client that writes everything before it reads gets every reply, whole and in order", async () => {
  const server = serve(unruly(), []);
  const ids = Array.from({ length: 2000 }, (_, index) => `${index} ${"é".repeat(500)}`);
  await server.write(...ids.map((id) => request("list", {}, id)));
  for (const id of ids) expect(JSON.parse(await server.readLine()).id).toBe(id);
  expect(await server.stop()).toEqual({ status: 0, stderr: "" });
});

test("on stdio, replies and updates keep their order across a new process, and a wait outlasts it", async () => {
  const server = serve(unruly(), ARGS);
  const { match } = await server.call("create", { game: "unruly" });
  server.write(request("wait", { match, player: 1, afterRevision: 0 }, "wait"));
  server.write(request("subscribe", { match, player: "public" }, "subscribe"));
  server.write(request("create", { game: "unruly", setup: { misdeed: "exit" } }, "create"));
  server.write("x".repeat(2 ** 20));
  server.write(request("play", { match, player: 0, command: COUNT }, "play"));
  const heard = [];
  while (heard.at(-1)?.id !== "wait") heard.push(JSON.parse(await server.readLine()));
  const story = heard.map(({ id, error, params }) =>
    params ? `update ${params.step}` : `${id} ${error?.code ?? "ok"}`,
  );
  expect(story).toEqual(["subscribe ok", "update 0", "create -32004", "null -32003", "play ok", "update 1", "wait ok"]);
  expect(unwrap(heard.at(-1))).toMatchObject({ step: 1, timedOut: false });
});

test("a view that ends its process fails only its viewer, and no move is kept without its view", async () => {
  const server = await serveOnPort(unruly(), ARGS);
  const { match, tokens } = await server.call("create", { game: "unruly" });
  const [first, second] = tokens.seats.map((token) => connectTo(server).join({ match, token }));
  await second.until(({ connected }) => connected.length === 2);
  const blind = { match, command: { type: "blind" }, returnView: true };
  expect((await server.call("play", blind, tokens.seats[1])).error.code).toBe(RULE_FAILED);
  expect(await first.play({ type: "blind" })).toEqual({ ok: true, revision: 1, step: 1 });
  await expect(second.until(({ step }) => step === 1)).rejects.toMatchObject({ code: RULE_FAILED });
  for (let again = 0; again < 1; again++) {
    await expect(first.play({ type: "exit" })).rejects.toMatchObject({ code: RULE_FAILED });
    expect((await server.call("view", { match }, tokens.seats[1])).error.code).toBe(RULE_FAILED);
  }
  await first.play(COUNT);
  expect(await server.call("view", { match }, tokens.seats[1])).toMatchObject({ view: { count: 2 } });
  expect(first.snapshot.events).toHaveLength(2);
});

test("a bot that hangs, or whose move ends the process, forfeits while other matches go on", async () => {
  const space = unruly({ "last.ts": "export default () => ({ legal }) => legal.at(-1);" });
  const server = serve(space, [...ARGS, "--deadline", "300", "--bot", "last.ts", "--dir", "kept"]);
  const reasons = [];
  for (const bot of ["stuck", "vandal"]) {
    const { match } = await server.call("create", { game: "unruly", bots: [null, bot] });
    const { outcome, forfeited } = await server.call("wait", { match, player: "public" });
    expect([outcome, forfeited]).toEqual([{ winners: [0] }, 1]);
    reasons.push(readRecord(space.path(`kept/${match}.jsonl`)).ending.reason);
  }
  expect(reasons).toEqual([expect.stringContaining("did not return"), expect.stringContaining("exited with code 3")]);
  const { match } = await server.call("create", { game: "tic-tac-toe", bots: ["last.ts", "last.ts"] });
  expect(await server.call("wait", { match, player: "public" })).toMatchObject({ step: 7, outcome: { winners: [0] } });
});

test("a move that is answered with -32004 is not kept, nor a match whose first state cannot be read back", async () => {
  const wide = UNRULY.replace('"unruly"', '"wide"').replace('after: "" }', 'after: "x".repeat(17_000_000) }');
  const space = unruly({ "wide.ts": wide });
  const args = [...ARGS, "--game", "wide.ts", "--dir", "kept"];
  let server = serve(space, args);
  const { match } = await server.call("create", { game: "unruly" });
  const play = (type, requestId) => server.call("play", { match, player: 0, command: { type }, requestId });
  expect((await play("nan", "a")).error.code).toBe(RULE_FAILED);
  expect((await server.call("create", { game: "wide" })).error).toMatchObject({
    code: RULE_FAILED,
    message: expect.stringContaining("MiB"),
  });
  await server.stop("SIGKILL");
  server = serve(space, args);
  expect(await play("count")).toEqual({ ok: true, revision: 1, step: 1 });
  expect(await play("count", "a")).toEqual({ ok: true, revision: 2, step: 2 });
  expect(await server.stop()).toEqual({ status: 0, stderr: "" });
  expect(readdirSync(space.path("kept")).filter((name) => !name.startsWith(match))).toEqual([]);
});

test("a server that is killed while a rule loops leaves no process behind", async () => {
  const looping = UNRULY.replace("for (;;);", 'console.log("looping"); for (;;);');
  const server = serve(workspace({ "unruly.ts": looping }), [...ARGS, "--step-timeout", "600000"]);
  const { match } = await server.call("create", { game: "unruly" });
  server.write(request("play", { match, player: 0, command: { type: "loop" } }));
  await eventually(() => expect(server.stderr()).toContain("looping"));
  expect((await server.stop("SIGKILL")).status).toBe(null);
});

test("through kill -9 and SIGTERM under load, no acknowledged step is lost or doubled, and every subscriber catches up", async () => {
  const [MATCHES, PLAYS] = [6, 30];
  const space = unruly();
  const args = [...ARGS, "--dir", "kept"];
  let server = await serveOnPort(space, args);
  const tables = await Promise.all(Array.from({ length: MATCHES }, () => server.call("create", { game: "unruly" })));
  const seats = tables.map(({ match, tokens }) =>
    tokens.seats.map((token) => connectTo(server).join({ match, token })),
  );
  let acknowledged = 0;
  const playAll = async (client, seat) => {
    const steps = [];
    for (let index = 0; index < PLAYS; index++) {
      const type = `${seat}.${index}`;
      steps.push([(await client.play({ type })).step, type]);
      acknowledged++;
    }
    return steps;
  };
  const playing = Promise.all(seats.map((clients) => Promise.all(clients.map(playAll))));
  for (const [round, signal] of ["SIGKILL", "SIGTERM", "SIGKILL"].entries()) {
    await eventually(() => expect(acknowledged).toBeGreaterThan((round + 1) * MATCHES * 8));
    expect(await server.stop(signal)).toEqual({ status: signal === "SIGTERM" ? 0 : null, stderr: "" });
    server = await serveOnPort(space, args, { port: server.port });
  }
  for (const [index, steps] of (await playing).entries()) {
    const expected = steps.flat().sort(([left], [right]) => left - right);
    const record = readRecord(space.path(`kept/${tables[index].match}.jsonl`));
    expect(Array.from({ length: record.length }, (_, at) => [at + 1, record.step(at + 1).command.type])).toEqual(
      expected,
    );
    for (const client of seats[index]) {
      const { events } = await client.until(({ step }) => step === 2 * PLAYS);
      expect(events.map(({ after }) => after)).toEqual(expected.map(([, type]) => type));
    }
  }
});

test("a worker that takes another's place has the same rules, whatever has become of their file", async () => {
  const space = unruly();
  const server = serve(space, ARGS);
  const { match } = await server.call("create", { game: "unruly" });
  const play = (type) => server.call("play", { match, player: 0, command: { type } });
  space.write("unruly.ts", "export default {");
  expect([await play("exit"), await play("count")]).toMatchObject([{ error: { code: RULE_FAILED } }, { step: 1 }]);
});

test.skipIf(!POSTGRES && !process.env.TURNLOG_SKIP_NOTHING)(
  "two servers on one database lose and double no step through kill -9, and a folder's matches go on there",
  async () => {
    const PLAYS = 20;
    const postgres = await startPostgres();
    onTestFinished(postgres.remove);
    const database = ["--database", postgres.newDatabase()];
    const space = unruly();
    const inFolder = await serveOnPort(space, ARGS);
    const tables = await Promise.all([1, 2, 3].map(() => inFolder.call("create", { game: "unruly" })));
    await inFolder.stop("SIGTERM");
    expect(space.turnlog("database", "import", "matches/served", ...database).stdout).toContain("Imported 3 matches");

    const servers = await Promise.all([0, 1].map(() => serveOnPort(space, [...ARGS, ...database])));
    const seats = tables.map(({ match, tokens }) =>
      tokens.seats.map((token, seat) => connectTo(servers[seat]).join({ match, token })),
    );
    let acknowledged = 0;
    const playAll = async (client, seat) => {
      const steps = [];
      for (let index = 0; index < PLAYS; index++, acknowledged++) {
        steps.push([(await client.play({ type: `${seat}.${index}` })).step, `${seat}.${index}`]);
      }
      return steps;
    };
    const playing = Promise.all(seats.map((clients) => Promise.all(clients.map(playAll))));
    await eventually(() => expect(acknowledged).toBeGreaterThan(10));
    const bots = await servers[0].call("create", { game: "connect-four", bots: ["random", "random"] });
    await servers[0].stop("SIGKILL");
    const ended = await servers[1].call("wait", { match: bots.match }, bots.tokens.spectator);
    await serveOnPort(space, [...ARGS, ...database], { port: servers[0].port });
    const played = await playing;
    for (const client of seats.flat()) await client.until(({ step }) => step === 2 * PLAYS);

    expect(space.turnlog("database", "export", "out", ...database).stdout).toContain("Wrote 4 records");
    expect(readRecord(space.path(`out/${bots.match}.jsonl`))).toMatchObject({
      length: ended.step,
      ending: { end: "finished" },
    });
    for (const [index, steps] of played.entries()) {
      const record = readRecord(space.path(`out/${tables[index].match}.jsonl`));
      expect(Array.from({ length: record.length }, (_, at) => [at + 1, record.step(at + 1).command.type])).toEqual(
        steps.flat().sort(([left], [right]) => left - right),
      );
    }
  },
);
