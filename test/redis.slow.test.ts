import { spawn } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import pig from "@turnlog/fixtures/pig";
import { randomBot, runArena } from "turnlog/bots";
import { formatRecord } from "turnlog/record";
import { describe, expect, onTestFinished, test } from "vitest";
import { findProgram } from "./support/programs.ts";
import { PIG, ROOT, workspace } from "./support/turnlog.ts";
import { eventually, watched } from "./support/waiting.ts";

const redisServer = findProgram("redis-server");
const words = (text) => text.split(" ");

// Its own bot stalls in its 10th match for as long as the file `stall` exists, so that a test can strike mid-batch.
const GAME = `import { existsSync, writeFileSync } from "node:fs";
  import { setTimeout } from "node:timers/promises";
  let matches = 0;
  function stalling() {
    const stalls = ++matches === 10;
    return async ({ legal, random }) => {
      if (stalls && existsSync("stall")) writeFileSync("stalled", "");
      while (stalls && existsSync("stall")) await setTimeout(10);
      return random.pick(legal);
    };
  }
  ${PIG.replace("invariants:", "bots: { stalling }, invariants:")}`;
const BOT = "export default () => ({ legal, random }) => random.pick(legal);";
const arenaOf = (bot) => words(`arena pig.ts --bots ${bot},random --games 40 --seed 1 --setup {"goal":15} --wait 600`);
const OWN = words("--game pig.ts");

/** What that arena gives in this process. Both of the bots above play as `random` does. */
function localReport(bot, onMatch) {
  const bots = { [bot]: randomBot, random: randomBot };
  return runArena(pig, { bots, games: 40, seed: "1", setup: { goal: 15 }, onMatch });
}

async function freePort() {
  const server = createServer();
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

/** A folder with a game and a bot, and a Redis of its own. */
async function cluster(settings = []) {
  const place = workspace({ "pig.ts": GAME, "bot.js": BOT });
  const port = await freePort();
  const url = `redis://127.0.0.1:${port}`;
  const startRedis = async () => {
    const args = ["--bind", "127.0.0.1", "--port", String(port), "--dir", place.folder, "--save", "", ...settings];
    const redis = watched(spawn(redisServer, args));
    onTestFinished(() => void redis.child.kill("SIGKILL"));
    await eventually(() => expect(redis.stdout).toContain("Ready to accept"));
    return redis;
  };
  const startWorker = async (...flags) => {
    const worker = watched(place.start("worker", "--redis", url, "--workers", "1", ...flags));
    await eventually(() => expect(worker.stderr).toContain("Waiting for jobs"));
    return worker;
  };
  const startArena = (...args) => watched(place.start(...args, "--redis", url, "--json"));
  return { ...place, url, startRedis, startWorker, startArena, redis: await startRedis() };
}

async function reportOf(arena) {
  expect(await arena.ended, arena.stderr).toBe(0);
  return JSON.parse(arena.stdout);
}

describe.skipIf(!redisServer)("through Redis", () => {
  test("an arena waits for a worker, passes over one that declines, and gets the local results", async () => {
    const { startArena, startWorker, read } = await cluster();
    const arena = startArena(...arenaOf("bot.js"), "--records", "far");
    await eventually(() => expect(arena.stderr).toContain("No worker is listening"));
    await startWorker();
    await eventually(() => expect(arena.stderr).toContain("A worker declines"));
    const able = await startWorker(...OWN, "--bot", "./bot.js");
    const records = [];
    const expected = await localReport("bot.js", (match, ending) => records.push(formatRecord(match, ending)));
    expect(await reportOf(arena)).toEqual(expected);
    expect(read("far/match-000040.jsonl")).toBe(records[39]);
    able.child.kill("SIGINT");
    expect(await able.ended).toBe(130);
  });

  test("a worker killed mid-batch loses no match and counts none twice", async () => {
    const { startArena, startWorker, write, path } = await cluster();
    write("stall", "");
    const doomed = await startWorker(...OWN);
    const arena = startArena(...arenaOf("stalling"));
    await eventually(() => expect(existsSync(path("stalled"))).toBe(true));
    doomed.child.kill("SIGKILL");
    await doomed.ended;
    rmSync(path("stall"));
    await startWorker(...OWN);
    expect(await reportOf(arena)).toEqual(await localReport("stalling"));
  });

  test.each([
    ["with", words("--appendonly yes --appendfsync always")],
    ["without", []],
  ])("nor does a restart of Redis %s persistence", async (_, settings) => {
    const { startArena, startWorker, startRedis, redis, write, path } = await cluster(settings);
    write("stall", "");
    const worker = await startWorker(...OWN);
    const arena = startArena(...arenaOf("stalling"));
    await eventually(() => expect(existsSync(path("stalled"))).toBe(true));
    redis.child.kill("SIGKILL");
    await eventually(() => expect(arena.stderr).toContain("does not answer"));
    rmSync(path("stall"));
    await startRedis();
    expect(await reportOf(arena)).toEqual(await localReport("stalling"));
    expect(worker.stderr).not.toMatch(/^\s+at /m);
  });

  test("a worker runs no command from the queue, and an arena that all decline gives up", async () => {
    const { startArena, startWorker, path } = await cluster();
    await startWorker();
    const arena = startArena("arena", "tic-tac-toe", "--bots", "exec:touch ran", "--wait", "2");
    expect(await arena.ended).toBe(2);
    expect(arena.stderr).toContain('not started with --bot "exec:touch ran"');
    expect(existsSync(path("ran"))).toBe(false);
  });

  test("stats from a worker are those of this machine", async () => {
    const { startArena, startWorker, json } = await cluster();
    await startWorker();
    const stats = words("stats goofspiel --games 6 --seed 1 --vary cards=3,4 --measure first=state.scores[0]");
    expect(await reportOf(startArena(...stats))).toEqual(json(...stats));
  });

  test("a worker on another database is no worker", async () => {
    const { start, turnlog, url } = await cluster();
    const worker = watched(start("worker", "--redis", `${url}/1`, "--workers", "1"));
    await eventually(() => expect(worker.stderr).toContain("Waiting for jobs"));
    const result = turnlog("arena", "tic-tac-toe", "--redis", `${url}/2`, "--wait", "1");
    expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining(`No worker is listening at ${url}/2`) });
  });

  test("a run that outlasts --wait goes on where CLIENT LIST and INFO are denied", async () => {
    const { startArena, startWorker, write, path } = await cluster(
      words("--user default on nopass ~bull:turnlog-arena:* +@all -@dangerous -client"),
    );
    write("stall", "");
    await startWorker(...OWN);
    const arena = startArena(...arenaOf("stalling"), "--wait", "4");
    await eventually(() => expect(existsSync(path("stalled"))).toBe(true));
    await sleep(4500);
    rmSync(path("stall"));
    expect(await reportOf(arena)).toEqual(await localReport("stalling"));
  });

  test("with no worker, or no Redis, the user is told so", async () => {
    const { turnlog, url, redis } = await cluster();
    const alone = turnlog("arena", "tic-tac-toe", "--redis", url, "--wait", "1");
    expect(alone).toMatchObject({ status: 2, stderr: expect.stringMatching(/No worker.*turnlog worker --redis/) });
    redis.child.kill("SIGKILL");
    await redis.ended;
    for (const command of [["arena", "tic-tac-toe"], ["worker"]]) {
      const { status, stderr } = turnlog(...command, "--redis", url.replace("//", "//:hidden@"));
      expect([status, stderr]).toEqual([2, `turnlog: Cannot reach Redis at ${url}: nothing listens there.\n`]);
    }
  });
});

test("without bullmq and ioredis, the message says what to install", async () => {
  const { path, exec } = workspace();
  for (const part of ["package.json", "bin", "dist"]) cpSync(join(ROOT, part), path(part), { recursive: true });
  mkdirSync(path("node_modules"));
  for (const name of readdirSync(join(ROOT, "node_modules"))) {
    if (name !== "bullmq" && name !== "ioredis")
      symlinkSync(join(ROOT, "node_modules", name), path(`node_modules/${name}`));
  }
  const result = exec(process.execPath, [
    "bin/turnlog.js",
    "worker",
    "--redis",
    `redis://127.0.0.1:${await freePort()}`,
  ]);
  expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining("npm install bullmq ioredis") });
});
