import { appendFileSync, existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import pig from "@turnlog/fixtures/pig";
import { execBot, greedyBot, randomBot, runArena, withOptions } from "turnlog/bots";
import { connectFour, ticTacToe } from "turnlog/games";
import { readRecord } from "turnlog/record";
import { describe, expect, onTestFinished, test } from "vitest";
import lookahead from "../examples/bots/lookahead.ts";
import { findProgram } from "./support/programs.ts";
import { PIG, ROOT, workspace } from "./support/turnlog.ts";
import { eventually, isRunning, watched } from "./support/waiting.ts";

const python = findProgram("python3");
const FIRST = "export default () => ({ legal }) => legal[0];";
const FIRST_IN_SHELL = `while read -r line; do echo "$line" >> heard; id=\${line#*'"id":'}; case "$line" in
  '{"type":"start"'*) echo '{"ready":true}';; '{"type":"turn"'*) echo "{\\"id\\":\${id%%,*},\\"index\\":0}";; esac; done`;
const words = (text) => text.split(" ");

// Each command's results are compared with those of `runArena` in this process, and so with every other's.

test("a user's game and bot give the same results on any number of workers, and with a deadline", async () => {
  const holding =
    ({ options }) =>
    ({ view, legal, random }) =>
      view.pot >= options.hold + random.int(0, 3) ? legal[1] : legal[0];
  const { json } = workspace({
    "pig.ts": PIG,
    "bot.ts": `export default (start) => { console.log("thinking"); return (${holding})(start); };`,
  });
  const bots = { "bot.ts:hold=8": withOptions(holding, { hold: 8 }), random: randomBot, "random#2": randomBot };
  const expected = await runArena(pig, { bots, games: 30, seed: "1", setup: { goal: 20 } });
  expect(expected.bots.map(({ played }) => played)).toEqual([20, 20, 20]);
  const arena = words('arena pig.ts --bots bot.ts:hold=8,random,random --games 30 --seed 1 --setup {"goal":20}');
  expect(json(...arena, "--workers", "2")).toEqual(expected);
  expect(json(...arena, "--workers", "1", "--deadline", "60000")).toEqual(expected);
});

test("a job that outgrows one thread goes on in more, and gives the same results", async () => {
  // Its first start outlasts what counts as a small job.
  const { json, read } = workspace({
    "bot.sh": `[ -e started ] || sleep 0.6; echo $$ >> started; ${FIRST_IN_SHELL}`,
  });
  const bots = { "exec:sh bot.sh": () => (turn) => turn.legal[0], random: randomBot };
  const report = json("arena", "tic-tac-toe", "--bots", "exec:sh bot.sh,random", ...words("--games 6 --seed 1"));
  expect(report).toEqual(await runArena(ticTacToe, { bots, games: 6, seed: "1" }));
  const pids = read("started").trim().split("\n");
  expect(pids.length).toBeGreaterThan(1);
  expect(pids.filter(isRunning)).toEqual([]);
});

test("the table, the CSV file and a bot's losses", () => {
  const { turnlog, read, path } = workspace({ "=evil.js": FIRST });
  const arena = words("arena tic-tac-toe --bots =evil.js,greedy --games 10 --seed 1 --records lost --losses");
  const { status, stdout, stderr } = turnlog(...arena, "--csv", "out.csv");
  expect([status, stderr]).toEqual([0, ""]);
  expect(stdout).toMatch(
    /bot +played +wins +draws +losses +faults +mean score +95% interval +Elo +95% interval\ngreedy +10/,
  );
  expect(stdout).toMatch(/Wins by seat: seat 0: \d+/);
  const [name, , , , losses, , , , elo] = read("out.csv").split("\n")[1].split(",");
  expect([name, Number(elo) < 0]).toEqual(["'=evil.js", true]);
  const files = readdirSync(path("lost"));
  expect(files).toHaveLength(Number(losses));
  for (const file of files) {
    const lines = read(`lost/${file}`).trim().split("\n").map(JSON.parse);
    expect(lines[0].names[lines.at(-1).outcome.winners[0]]).toBe("greedy");
  }
  expect(readRecord(path(`lost/${files[0]}`)).length).toBeGreaterThan(4);
  expect(turnlog(...arena)).toMatchObject({ status: 2, stderr: expect.stringContaining("already holds the records") });
  expect(existsSync(path("matches"))).toBe(false);
});

test("a sequential test stops at the same match on any number of workers", async () => {
  const report = workspace().json(...words("arena connect-four --bots greedy,random --seed 1 --sprt --workers 2"));
  expect(report.sprt.verdict).toBe("better");
  const bots = { greedy: greedyBot, random: randomBot };
  expect(report).toEqual(await runArena(connectFour, { bots, games: 20_000, seed: "1", sprt: {} }));
});

test.each(["SIGINT", "SIGKILL"])("after %s, --resume counts each match once", async (signal) => {
  // It stalls in its 30th match while the file `stall` exists, and notes each match that it begins.
  const { start, json, path, read, write } = workspace({
    stall: "",
    "bot.js": `import { appendFileSync, existsSync } from "node:fs";
      let matches = 0;
      export default () => {
        appendFileSync("begun", ".");
        const stalls = ++matches === 30 && existsSync("stall");
        return ({ legal, random }) => (stalls ? new Promise(() => {}) : random.pick(legal));
      };`,
  });
  const arena = words("arena tic-tac-toe --bots bot.js,random --games 40 --workers 1 --records all --deadline 600000");
  const run = watched(start(...arena));
  await eventually(() => expect(read("begun").length).toBeGreaterThanOrEqual(30));
  await eventually(() => expect(read(`matches/${readdirSync(path("matches"))[0]}`)).toContain('"index":1,'));
  run.child.kill(signal);
  expect(await run.ended).toBe(signal === "SIGINT" ? 130 : null);
  if (signal === "SIGINT") expect(run.stderr).toContain("--resume");
  appendFileSync(path(`matches/${readdirSync(path("matches"))[0]}`), '\n{"index":');
  write("all/match-000030.jsonl.0123abcd.tmp", '{"turnlog":');

  rmSync(path("stall"));
  write("begun", "");
  const resumed = json(...arena, "--resume");
  expect(read("begun").length).toBeLessThan(40);
  expect(readdirSync(path("all"))).toHaveLength(40);
  expect(readdirSync(path("matches"))).toEqual([]);
  const bots = { "bot.js": randomBot, random: randomBot };
  expect(resumed).toEqual(await runArena(ticTacToe, { bots, games: 40, seed: resumed.seed }));
});

test("no instance of a bot plays one seed twice, so none can remember its secret", () => {
  const { json, read } = workspace({
    "bot.js": `import { appendFileSync } from "node:fs";
      const instance = Math.random();
      export default () => {
        let isNoted = false;
        return ({ legal, random }) => {
          // The first of a seat's dice tells the seed and the seat.
          if (!isNoted) appendFileSync("seen", instance + " " + random.float() + "\\n");
          isNoted = true;
          return random.pick(legal);
        };
      };`,
  });
  json(...words("arena kuhn-poker --bots bot.js,random,random --games 60 --workers 1"));
  const seen = read("seen").trim().split("\n");
  expect([seen.length, new Set(seen).size]).toEqual([40, 40]);
  // It plays four matches a round, each in an instance that it keeps.
  expect(new Set(seen.map((line) => line.split(" ")[0])).size).toBe(4);
});

test("the bounds of a sequential test may be negative", () => {
  const { sprt } = workspace().json(...words("arena tic-tac-toe --bots random,random --sprt -5,5 --games 2"));
  expect(sprt).toMatchObject({ elo0: -5, elo1: 5 });
});

describe("a module bot forfeits, and is restarted,", () => {
  test("if it exits or throws, with no deadline set", () => {
    const failing = (body) =>
      `export default ({ player }) => ({ legal }) => { if (player === 0) { ${body} } return legal[0]; };`;
    const { json } = workspace({ "exit.js": failing("process.exit(7);"), "throw.js": failing("null.x;") });
    const { bots } = json(...words("arena tic-tac-toe --bots exit.js,throw.js --games 2 --workers 1"));
    expect(bots).toMatchObject([
      { wins: 1, losses: 0, faults: 1, firstFault: { reason: "It exited with code 7." } },
      { wins: 1, losses: 0, faults: 1, firstFault: { reason: expect.stringContaining("It threw TypeError") } },
    ]);
  });

  test("if it loops for ever", () => {
    const { json, read } = workspace({
      "loop.js": `import { appendFileSync } from "node:fs";
        appendFileSync("loaded", ".");
        export default () => { console.error("stuck here"); return () => { for (;;); }; };`,
    });
    const { bots } = json(...words("arena tic-tac-toe --bots loop.js --games 2 --deadline 50 --workers 1"));
    expect(bots[0]).toMatchObject({ wins: 2, losses: 0, faults: 2 });
    expect(bots[0].firstFault.reason).toMatch(/within 50 ms.*stuck here/s);
    expect(read("loaded")).toBe("...");
  });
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

test.skipIf(!python)("the example bots beat random, reproducibly", async () => {
  const [module, script] = ["lookahead.ts", "centre.py"].map((name) => join(ROOT, "examples/bots", name));
  const specs = `${module}:playouts=3,exec:"${python}" "${script}",random`;
  const report = workspace().json(
    "arena",
    "connect-four",
    "--bots",
    specs,
    ...words("--games 60 --seed 1 --workers 1"),
  );
  expect(report.bots.map(({ faults }) => faults)).toEqual([0, 0, 0]);
  expect(Math.min(report.bots[0].elo, report.bots[1].elo)).toBeGreaterThan(report.bots[2].elo);
  const centre = execBot([python, script]);
  onTestFinished(() => centre.close());
  const bots = { lookahead: withOptions(lookahead, { playouts: 3 }), centre, random: randomBot };
  expect((await runArena(connectFour, { bots, games: 60, seed: "1" })).digest).toBe(report.digest);
});

describe("an exec bot", () => {
  test("is told its seat, its turns and the end, and never a secret", () => {
    const { json, read } = workspace({ "bot.sh": FIRST_IN_SHELL });
    json("arena", "kuhn-poker", "--bots", "exec:sh bot.sh,random", ...words("--games 1 --seed top-secret"));
    const heard = read("heard").trim().split("\n").map(JSON.parse);
    const start = { type: "start", protocol: 1, game: "kuhn-poker", rulesVersion: 1, player: 0, players: 2 };
    expect(heard[0]).toEqual({ ...start, teams: [[0], [1]], botSeed: expect.any(String) });
    expect(Object.keys(heard[1])).toEqual(["type", "id", "view", "events", "legal", "deadlineMs"]);
    expect(heard[1].view.cards[1]).toBeNull();
    expect(heard.at(-1)).toMatchObject({ type: "end", outcome: { winners: [expect.any(Number)] } });
    expect(read("heard")).not.toContain("top-secret");
  });

  test.each([
    ["arena", "SIGINT"],
    ["arena --workers 1", "SIGINT"],
    ["arena --workers 1", "SIGKILL"],
    ["arena", undefined],
    ["run", "SIGINT"],
  ])("and its child do not outlive %s, ended by %s", async (command, signal) => {
    const { start, read } = workspace({
      "bot.sh": `trap '' INT TERM HUP; sleep 600 & read -r _; echo '{"ready":true}'; echo $$ $! >> pids; wait`,
    });
    const limits = signal ? ["--deadline", "600000"] : words("--deadline 50 --games 2");
    const run = watched(start(...words(command), "tic-tac-toe", "--bots", "exec:sh bot.sh,random", ...limits));
    await eventually(() => expect(read("pids")).toMatch(/\d+ \d+\n/));
    if (signal) run.child.kill(signal);
    await run.ended;
    const running = () => read("pids").trim().split(/\s+/).filter(isRunning);
    if (signal === "SIGKILL") await eventually(() => expect(running()).toEqual([]));
    else expect(running()).toEqual([]);
  });
});

test("the report of a cooperative game says that scores break ties, and has no wins by seat", () => {
  const { turnlog } = workspace({
    "game.ts": `import { ticTacToe } from "turnlog/games";
      export default { ...ticTacToe, teams: () => [[0, 1]] };`,
  });
  const { stdout } = turnlog(...words("arena game.ts --bots random,random --games 4 --seed 1"));
  expect(stdout).toContain("the higher score is the better");
  expect(stdout).not.toContain("Wins by seat");
});
