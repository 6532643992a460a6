import { appendFileSync, existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { findProgram } from "./support/programs.ts";
import { PIG, ROOT, workspace } from "./support/turnlog.ts";
import { eventually, isRunning, watched } from "./support/waiting.ts";

const python = findProgram("python3");
const FIRST = "export default () => ({ legal }) => legal[0];";
const words = (text) => text.split(" ");

test("a user's game and bot give the same results on any number of workers, and with a deadline", () => {
  const { json } = workspace({
    "pig.ts": PIG,
    "bot.ts": `export default ({ options }) => ({ view, legal, random }) => {
      console.log("thinking");
      return view.pot >= options.hold + random.int(0, 3) ? legal[1] : legal[0];
    };`,
  });
  const arena = words('arena pig.ts --bots bot.ts:hold=8,random,random --games 60 --seed 1 --setup {"goal":20}');
  const one = json(...arena, "--workers", "1");
  expect(one.bots.map(({ name, played }) => [name, played])).toEqual([
    ["bot.ts:hold=8", 40],
    ["random", 40],
    ["random#2", 40],
  ]);
  expect(json(...arena, "--workers", "3")).toEqual(one);
  expect(json(...arena, "--workers", "1", "--deadline", "60000")).toEqual(one);
});

test("the table, the CSV file and a bot's losses", () => {
  const { turnlog, read, path, json } = workspace({ "=evil.js": FIRST });
  const arena = words("arena tic-tac-toe --bots =evil.js,greedy --games 10 --seed 1 --records lost --losses");
  const { status, stdout, stderr } = turnlog(...arena, "--csv", "out.csv");
  expect([status, stderr]).toEqual([0, ""]);
  expect(stdout).toMatch(/bot +played +wins +draws +losses +faults +mean score +Elo +95% interval\ngreedy +10/);
  expect(stdout).toMatch(/Wins by seat: seat 0: \d+/);
  const [name, , , , losses, , , , elo] = read("out.csv").split("\n")[1].split(",");
  expect([name, Number(elo) < 0]).toEqual(["'=evil.js", true]);
  const files = readdirSync(path("lost"));
  expect(files).toHaveLength(Number(losses));
  for (const file of files) {
    const lines = read(`lost/${file}`).trim().split("\n").map(JSON.parse);
    expect(lines[0].names[lines.at(-1).outcome.winners[0]]).toBe("greedy");
  }
  expect(json("show", `lost/${files[0]}`).step).toBeGreaterThan(4);
  expect(turnlog(...arena)).toMatchObject({ status: 2, stderr: expect.stringContaining("already holds the records") });
  expect(existsSync(path("matches"))).toBe(false);
});

test("a sequential test stops at the same match on any number of workers", () => {
  const arena = words("arena connect-four --bots greedy,random --seed 1 --sprt --workers");
  const report = workspace().json(...arena, "1");
  expect(report.sprt.verdict).toBe("better");
  expect(workspace().json(...arena, "2")).toEqual(report);
});

test.each(["SIGINT", "SIGKILL"])("after %s, --resume counts each match once", async (signal) => {
  // It stalls in its 30th match while the file `stall` exists, and notes each match that it begins.
  const { start, json, path, read, write, exec } = workspace({
    stall: "",
    "bot.js": `import { appendFileSync, existsSync } from "node:fs";
      let matches = 0;
      export default () => {
        appendFileSync("begun", ".");
        const stalls = ++matches === 30 && existsSync("stall");
        return ({ legal, random }) => (stalls ? new Promise(() => {}) : random.pick(legal));
      };`,
  });
  const arena = words("arena tic-tac-toe --bots bot.js,random --games 40 --workers 1 --records all");
  const run = watched(start(...arena));
  await eventually(() => expect(read("begun").length).toBeGreaterThanOrEqual(30));
  await eventually(() => expect(read(`matches/${readdirSync(path("matches"))[0]}`)).toContain('"index":1,'));
  run.child.kill(signal);
  expect(await run.ended).toBe(signal === "SIGINT" ? 130 : null);
  if (signal === "SIGINT") expect(run.stderr).toContain("--resume");
  appendFileSync(path(`matches/${readdirSync(path("matches"))[0]}`), '\n{"index":');

  exec("rm", ["stall"]);
  write("begun", "");
  const resumed = json(...arena, "--resume");
  expect(read("begun").length).toBeLessThan(40);
  expect(readdirSync(path("all"))).toHaveLength(40);
  expect(readdirSync(path("matches"))).toEqual([]);
  expect(resumed).toEqual(json(...arena, "--force", "--seed", resumed.seed));
});

test("a module bot under a deadline forfeits for a loop, an exit or a throw, and is restarted", () => {
  const failing = (body) =>
    `export default ({ player }) => ({ legal }) => { if (player === 0) { ${body} } return legal[0]; };`;
  const { json } = workspace({
    "loop.js": failing('console.error("stuck here"); for (;;);'),
    "exit.js": failing("process.exit(7);"),
    "throw.js": failing("null.x;"),
  });
  const { bots } = json(
    ...words("arena tic-tac-toe --bots loop.js,exit.js,throw.js --games 6 --deadline 500 --workers 1"),
  );
  expect(bots.map(({ wins, losses, faults }) => [wins, losses, faults])).toEqual(Array(3).fill([2, 0, 2]));
  expect(bots.map(({ firstFault }) => firstFault.reason)).toEqual([
    expect.stringMatching(/within 500 ms.*stuck here/s),
    "It exited with code 7.",
    expect.stringContaining("It threw TypeError"),
  ]);
});

test("a rule that throws stops the arena, with its stack and the match's record", () => {
  const { turnlog, read } = workspace({
    "pig.ts": PIG.replace("const face =", "if (state.pot > 9) null.x; const face ="),
  });
  const { status, stderr } = turnlog(...words("arena pig.ts --seed 1"));
  expect(status).toBe(1);
  expect(stderr).toMatch(/matches.pig-1\.jsonl.*The rules of pig failed at step \d+.*at .*pig\.ts:\d+/s);
  expect(read("matches/pig-1.jsonl")).toContain('{"end":"error"');
});

test.each([
  ["--bots missing.ts,random", "missing.ts: there is no such file"],
  ["--bots exec:./missing,random", "no such program"],
  ["--losses", "Add --records"],
])("arena %s is refused", (flags, message) => {
  const result = workspace().turnlog("arena", "tic-tac-toe", ...words(flags));
  expect(result).toEqual({ status: 2, stdout: "", stderr: expect.stringContaining(message) });
});

test.skipIf(!python)("the example bots beat random, reproducibly", () => {
  const examples = join(ROOT, "examples/bots");
  const bots = `${examples}/lookahead.ts:playouts=3,exec:"${python}" "${examples}/centre.py",random`;
  const arena = ["arena", "connect-four", "--bots", bots, ...words("--games 60 --seed 1 --workers")];
  const report = workspace().json(...arena, "1");
  expect(report.bots.map(({ faults }) => faults)).toEqual([0, 0, 0]);
  expect(Math.min(report.bots[0].elo, report.bots[1].elo)).toBeGreaterThan(report.bots[2].elo);
  expect(workspace().json(...arena, "2").digest).toBe(report.digest);
});

describe("an exec bot", () => {
  test("is told its seat, its turns and the end, and never a secret", () => {
    const { json, read } = workspace({
      "bot.sh": `while read -r line; do echo "$line" >> heard; id=\${line#*'"id":'}; case "$line" in
        '{"type":"start"'*) echo '{"ready":true}';; '{"type":"turn"'*) echo "{\\"id\\":\${id%%,*},\\"index\\":0}";; esac; done`,
    });
    json("arena", "kuhn-poker", "--bots", "exec:sh bot.sh,random", ...words("--games 1 --seed top-secret"));
    const heard = read("heard").trim().split("\n").map(JSON.parse);
    const start = { type: "start", protocol: 1, game: "kuhn-poker", rulesVersion: 1, player: 0, players: 2 };
    expect(heard[0]).toEqual({ ...start, botSeed: expect.any(String) });
    expect(Object.keys(heard[1])).toEqual(["type", "id", "view", "events", "legal", "deadlineMs"]);
    expect(heard[1].view.cards[1]).toBeNull();
    expect(heard.at(-1)).toMatchObject({ type: "end", outcome: { winners: [expect.any(Number)] } });
    expect(read("heard")).not.toContain("top-secret");
  });

  test.each([
    ["arena", "SIGINT"],
    ["arena", "SIGKILL"],
    ["arena", undefined],
    ["run", "SIGINT"],
  ])("and its child do not outlive %s, ended by %s", async (command, signal) => {
    const { start, read } = workspace({
      "bot.sh": `trap '' INT TERM HUP; sleep 600 & echo '{"ready":true}'; echo $$ $! >> pids; wait`,
    });
    const limits = signal ? ["--deadline", "600000"] : words("--deadline 50 --games 2");
    const run = watched(start(command, "tic-tac-toe", "--bots", "exec:sh bot.sh,random", ...limits));
    await eventually(() => expect(read("pids")).toMatch(/\d+ \d+\n/));
    if (signal) run.child.kill(signal);
    await run.ended;
    const running = () => read("pids").trim().split(/\s+/).filter(isRunning);
    if (signal === "SIGKILL") await eventually(() => expect(running()).toEqual([]));
    else expect(running()).toEqual([]);
  });
});
