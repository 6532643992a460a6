import { once } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { BIN, PIG, project, ROOT } from "./support/turnlog.ts";
import { eventually, watched } from "./support/waiting.ts";

const mark = (cell) => JSON.stringify({ type: "mark", cell });
const X_WINS = [0, 3, 1, 4, 2];
const ENDLESS = ["pig.ts", "--setup", '{"goal":1000000000}', "--seed", "1"];

describe("run", () => {
  test("has the default bots play, writes the same bytes for the same seed, and show reads them", async () => {
    const { json, read } = project();
    const result = await json("run", "alpaca-emblem", "--seed", "42", "-o", "a.jsonl");
    await json("run", "alpaca-emblem", "--seed", "42", "-o", "deep folder/ñ 🦙.jsonl");
    expect(result).toMatchObject({ seed: "42", end: "finished", outcome: { winners: expect.any(Array) } });
    expect(read("deep folder/ñ 🦙.jsonl")).toBe(read("a.jsonl"));
    expect(await json("show", "a.jsonl")).toEqual({ step: result.steps, state: result.state });
    expect((await json("show", "a.jsonl", "--at", "0")).state).toEqual(
      JSON.parse(read("a.jsonl").split("\n")[0]).state,
    );
  });

  test("plays commands alone, or lets bots go on after them", async () => {
    const { json, exec } = project({ "two.jsonl": `${mark(4)}\n{"player":1,"command":${mark(0)}}\n` });
    expect(await json("run", "tic-tac-toe", "--commands", "two.jsonl")).toMatchObject({ steps: 2, outcome: null });
    expect((await json("run", "tic-tac-toe", "--commands", "two.jsonl", "--bots", "random")).outcome).not.toBeNull();
    const piped = exec(process.execPath, [BIN, "run", "tic-tac-toe", "--commands", "-"], {
      input: X_WINS.map(mark).join("\n"),
    });
    expect(piped.stdout).toContain("X wins");
  });

  test("stops at a refusal with its line, exit 1 and the record so far", async () => {
    const { turnlog, json } = project({ "twice.jsonl": `${mark(4)}\n\n${mark(4)}\n${mark(5)}` });
    const { status, stdout } = await turnlog(
      "run",
      "tic-tac-toe",
      "--commands",
      "twice.jsonl",
      "-o",
      "m.jsonl",
      "--json",
    );
    expect([status, JSON.parse(stdout)]).toMatchObject([1, { steps: 1, refused: { line: 3, code: "cell-taken" } }]);
    expect((await json("show", "m.jsonl")).step).toBe(1);
  });

  test("replaces a file only with --force", async () => {
    const { turnlog, read } = project({ "m.jsonl": "precious" });
    expect([(await turnlog("run", "tic-tac-toe", "-o", "m.jsonl")).status, read("m.jsonl")]).toEqual([2, "precious"]);
    expect((await turnlog("run", "tic-tac-toe", "-o", "m.jsonl", "--force")).status).toBe(0);
  });

  test.each([
    ["SIGKILL", "warning:"],
    ["SIGINT", ""],
  ])("leaves a record that opens after %s", async (signal, warning) => {
    const { start, turnlog, path, read } = project({ "pig.ts": PIG });
    const child = start("run", ...ENDLESS, "--max-steps", "10000000", "-o", "m.jsonl");
    await expect
      .poll(() => existsSync(path("m.jsonl")) && read("m.jsonl").includes('"step":30000,'), { timeout: 60_000 })
      .toBe(true);
    child.kill(signal);
    await once(child, "close");
    const { status, stdout, stderr } = await turnlog("show", "m.jsonl", "--game", "pig.ts", "--json");
    expect([status, stderr.split(" ")[0]]).toEqual([0, warning]);
    expect(JSON.parse(stdout).step).toBeGreaterThanOrEqual(29_999);
  });

  test("is ended by Ctrl-C while a rule loops for ever", async () => {
    const looping = PIG.replace("const face =", 'process.stderr.write("looping"); for (;;);\nconst face =');
    const child = project({ "pig.ts": looping }).start("run", "pig.ts");
    await once(child.stderr, "data");
    child.kill("SIGINT");
    expect(await once(child, "close")).toEqual([null, "SIGINT"]);
  });

  describe("when a rule begins to loop for ever late in a match", () => {
    const late = PIG.replace(
      "const face =",
      'if (process.uptime() > 1.5 && state.scores[0] > 20_000) { console.error("looping"); for (;;); }\nconst face =',
    );
    async function looping() {
      const space = project({ "pig.ts": late });
      const run = watched(space.start("run", ...ENDLESS, "--max-steps", "10000000", "-o", "m.jsonl"));
      await eventually(() => expect(run.stderr).toContain("looping"));
      return { ...space, run };
    }

    test("Ctrl-C ends it, names the place and keeps the record", async () => {
      const { run, json } = await looping();
      run.child.kill("SIGINT");
      expect(await run.ended).toBe(130);
      expect(run.stderr).toMatch(/^looping\nturnlog: Interrupted .*\n +at .*pig\.ts:\d+.*\n$/);
      expect((await json("show", "m.jsonl", "--game", "pig.ts")).state.scores[0]).toBeGreaterThan(20_000);
    });

    test("SIGTERM ends it", async () => {
      const { child } = (await looping()).run;
      await eventually(() => {
        child.kill("SIGTERM");
        expect(child.signalCode).toBe("SIGTERM");
      });
    });
  });

  test("ends cleanly, and keeps what it wrote, when the file can grow no more", async () => {
    const { exec, json } = project({ "pig.ts": PIG });
    const limited = ["-c", `trap '' XFSZ; ulimit -f 40; exec "$@"`, "sh", process.execPath, BIN];
    const { status, stderr } = exec("sh", [...limited, "run", ...ENDLESS, "-o", "m.jsonl"]);
    expect([status, stderr]).toEqual([2, "turnlog: Cannot write m.jsonl: the file is as large as it may be.\n"]);
    expect((await json("show", "m.jsonl", "--game", "pig.ts")).step).toBeGreaterThan(10);
  });
});

test("a closed pipe ends a command quietly", () => {
  const record = join(ROOT, "test/stored/squad-battle.jsonl.gz");
  const piped = ["-c", 'set -o pipefail; "$@" | head -1', "bash", process.execPath, BIN, "replay", record];
  expect(project().exec("bash", piped)).toEqual({
    status: 0,
    stdout: expect.stringMatching(/^squad-battle.*\n$/),
    stderr: "",
  });
});

describe("fork", () => {
  test("goes on as the original did with the same dice, otherwise with new ones, and leaves it alone", async () => {
    const { json, read, turnlog } = project();
    await json("run", "titan-defense", "--seed", "1", "-o", "a.jsonl");
    const original = read("a.jsonl");
    await json("fork", "a.jsonl", "--at", "20", "-o", "same.jsonl");
    const other = await json("fork", "a.jsonl", "--at", "20", "--seed", "2", "-o", "other.jsonl");
    expect(read("same.jsonl")).toBe(original);
    expect(read("other.jsonl").split("\n")[21]).toMatch(/^{"rebase":20,"rulesVersion":1,"seed":"2","draws":0,/);
    expect((await json("show", "other.jsonl")).state).toEqual(other.state);
    expect((await turnlog("fork", "a.jsonl", "-o", "./a.jsonl", "--force")).status).toBe(2);
    expect(read("a.jsonl")).toBe(original);
  });
});

describe("files as people save them", () => {
  const lines = X_WINS.map(mark);

  test.each([
    ["a BOM, CRLF and blank lines", `\ufeff${lines.join("\r\n\r\n")}`],
    ["UTF-16", Buffer.from(`\ufeff${lines.join("\r\n")}\r\n`, "utf16le")],
    [
      "comments and trailing commas",
      `# X's plan\n${lines.map((line) => `${line.replace("}", ",}")}, // é 🦙`).join("\n")}`,
    ],
    [
      "one indented array",
      JSON.stringify(
        X_WINS.map((cell) => ({ cell, type: "mark" })),
        null,
        2,
      ),
    ],
  ])("a command list with %s", async (_, content) => {
    const { json } = project({ "my list.json": content });
    expect(await json("run", "tic-tac-toe", "--commands", "my list.json")).toMatchObject({
      steps: 5,
      outcome: { winners: [0] },
    });
  });

  test("a setup in UTF-16 with comments and a trailing comma", async () => {
    const { json } = project({ "s.json": Buffer.from('\ufeff{\r\n /* rich */ "money": 999,\r\n}', "utf16le") });
    expect((await json("run", "titan-defense", "--setup", "s.json", "--max-steps", "0")).state.money).toBe(999);
  });

  test("a command list with no commands gets a warning", async () => {
    const { status, stderr } = await project({ "c.jsonl": "// later" }).turnlog(
      "run",
      "tic-tac-toe",
      "--commands",
      "c.jsonl",
    );
    expect([status, stderr]).toEqual([0, "warning: c.jsonl holds no commands.\n"]);
  });

  test("a misspelt field in a command is refused with a suggestion", async () => {
    const { json } = project({ "c.jsonl": '{"type":"mark","Cell":1}' });
    expect((await json("run", "tic-tac-toe", "--commands", "c.jsonl")).refused.message).toContain(
      'Did you mean "cell"?',
    );
  });
});

const twoOnACell = '{"units": [\n{"owner":0,"preset":"hero","x":0,"y":0},\n{"owner":1,"preset":"hero","x":0,"y":0}]}';

test.each([
  [["run", "alpaca-emblen"], "", 'There is no game "alpaca-emblen". Did you mean "alpaca-emblem"?'],
  [["run", "match.jsonl"], "", "That names a record, which turnlog replay opens."],
  [["rum"], "", "Did you mean run?"],
  [["run", "asteroids", "--max-steps", "-1"], "", "whole number"],
  [["run", "alpaca-emblem", "--setup", "f"], twoOnACell, "f, line 3: Bad setup: units[1]"],
  ...[["check"], ["explore"], ["reach", "true"]].map(([command, ...rest]) => [
    [command, "alpaca-emblem", ...rest, "--setup", "f"],
    twoOnACell,
    "f, line 3: Bad setup: units[1]",
  ]),
  [["run", "alpaca-emblem", "--setup", '{"Size":9}'], "", 'Did you mean "size"?'],
  [["run", "alpaca-emblem", "--setup", '{"size":1e9}'], "", "size: too big"],
  [["run", "alpaca-emblem", "--setup", '{"__proto__":{"size":9}}'], "", "__proto__: no such field"],
  [["run", "alpaca-emblem", "--setup", "f"], '{"size": 9,\n"size": 10}', 'f, line 2: the field "size" is given twice'],
  [["run", "alpaca-emblem", "--setup", "f"], "[".repeat(100_000), "nests deeper than the limit of 100"],
  [["run", "alpaca-emblem", "--setup", "gone.json"], "", "Cannot read gone.json: no such file"],
  [["run", "tic-tac-toe", "--commands", "f"], `${mark(1)}\n{"cell":NaN}`, "f, line 2: not JSON: NaN."],
  [["run", "tic-tac-toe", "--commands", "f"], `{"Player":0,"command":${mark(1)}}`, 'Did you mean "player"?'],
  [["run", "tic-tac-toe", "-o", "f/m.jsonl"], "", "Cannot write f/m.jsonl"],
  [["show", "f"], "", "f: the file is empty."],
  [["show", "f"], "hello", "f, line 1: this is not a turnlog record"],
  [["show", "."], "", "Cannot read .: it is a folder."],
  [["run", "\u001b[2Jgame"], "", '"\\u001b[2Jgame"'],
])("turnlog %j gets one message and exit 2", async (args, content, message) => {
  const { status, stdout, stderr } = await project({ f: content }).turnlog(...args);
  expect(stderr).toContain(message);
  expect([status, stdout, stderr.trimEnd().split("\n").length]).toEqual([2, "", 1]);
});

test("games lists JSON Schemas", async () => {
  const { games } = await project().json("games");
  expect(games.map(({ name }) => name)).toEqual(expect.arrayContaining(["alpaca-emblem", "asteroids", "kuhn-poker"]));
  expect(games.find(({ name }) => name === "alpaca-emblem").schemas.setup.properties.size.maximum).toBe(128);
});
