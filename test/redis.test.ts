import { spawn } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { findProgram } from "./support/programs.ts";
import { PIG, ROOT, workspace } from "./support/turnlog.ts";
import { eventually, watched } from "./support/waiting.ts";

const redisServer = findProgram("redis-server");
const words = (text) => text.split(" ");

// It stalls in its 20th match for as long as the file `stall` exists, so that a test can strike mid-batch.
const BOT = `import { existsSync, writeFileSync } from "node:fs";
  import { setTimeout } from "node:timers/promises";
  let matches = 0;
  export default () => {
    const stalls = ++matches === 20;
    return async ({ legal, random }) => {
      if (stalls && existsSync("stall")) writeFileSync("stalled", "");
      while (stalls && existsSync("stall")) await setTimeout(10);
      return random.pick(legal);
    };
  };`;
const ARENA = words('arena pig.ts --bots bot.js,random --games 200 --seed 1 --setup {"goal":15}');
const OWN = words("--game pig.ts --bot ./bot.js");

async function freePort() {
  const server = createServer();
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

/** A folder with a game and a bot, and a Redis of its own. */
async function cluster(settings = []) {
  const place = workspace({ "pig.ts": PIG, "bot.js": BOT });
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
    const { json, startArena, startWorker, read } = await cluster();
    const arena = startArena(...ARENA, "--records", "far", "--wait", "600");
    await eventually(() => expect(arena.stderr).toContain("No worker is listening"));
    await startWorker();
    await eventually(() => expect(arena.stderr).toContain("A worker declines"));
    const able = await startWorker(...OWN);
    expect(await reportOf(arena)).toEqual(json(...ARENA, "--records", "near"));
    expect(read("far/match-000200.jsonl")).toBe(read("near/match-000200.jsonl"));
    able.child.kill("SIGINT");
    expect(await able.ended).toBe(130);
  });

  test("a worker killed mid-batch loses no match and counts none twice", async () => {
    const { json, startArena, startWorker, write, path } = await cluster();
    write("stall", "");
    const doomed = await startWorker(...OWN);
    const arena = startArena(...ARENA, "--wait", "600");
    await eventually(() => expect(existsSync(path("stalled"))).toBe(true));
    doomed.child.kill("SIGKILL");
    await doomed.ended;
    rmSync(path("stall"));
    await startWorker(...OWN);
    expect(await reportOf(arena)).toEqual(json(...ARENA));
  });

  test.each([
    ["with", words("--appendonly yes --appendfsync always")],
    ["without", []],
  ])("nor does a restart of Redis %s persistence", async (_, settings) => {
    const { json, startArena, startWorker, startRedis, redis, write, path } = await cluster(settings);
    write("stall", "");
    const worker = await startWorker(...OWN);
    const arena = startArena(...ARENA, "--wait", "600");
    await eventually(() => expect(existsSync(path("stalled"))).toBe(true));
    redis.child.kill("SIGKILL");
    await eventually(() => expect(arena.stderr).toContain("does not answer"));
    rmSync(path("stall"));
    await startRedis();
    expect(await reportOf(arena)).toEqual(json(...ARENA));
    expect(worker.stderr).not.toMatch(/^\s+at /m);
  });

  test("a worker runs nothing that its own command line does not name", async () => {
    const { startArena, startWorker, write, path } = await cluster();
    write("pig2.ts", PIG.replace("rulesVersion: 1", "rulesVersion: 2"));
    write("other.ts", PIG.replace('name: "pig"', 'name: "other"'));
    write("marker.js", 'import { writeFileSync } from "node:fs"; writeFileSync("ran", ""); export default () => {};');
    await startWorker("--game", "pig.ts");
    const cases = [
      [["tic-tac-toe", "--bots", "exec:touch ran"], 'not started with --bot "exec:touch ran"'],
      [["tic-tac-toe", "--bots", "marker.js"], 'not started with --bot "marker.js"'],
      [["other.ts"], 'not started with --game for "other"'],
      [["pig2.ts"], "its pig has rulesVersion 1, not 2"],
    ];
    const arenas = cases.map(([args]) => startArena("arena", ...args, "--wait", "2"));
    for (const [index, arena] of arenas.entries()) {
      expect(await arena.ended).toBe(2);
      expect(arena.stderr).toContain(cases[index][1]);
    }
    expect(existsSync(path("ran"))).toBe(false);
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
