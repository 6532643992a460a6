import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { PIG, project } from "./support/turnlog.ts";

const words = (text) => text.split(" ");

test.each([
  "run tic-tac-toe --bots exec:./nosuch",
  "run tic-tac-toe --bots no-player.js",
  "run tic-tac-toe --bots nosuch.js --deadline 10s",
  "fork kept.jsonl --at 1 --bots random,exec:./nosuch",
])("%s leaves the file that --force was to replace", async (command) => {
  const { json, turnlog, read } = project({ "old.jsonl": "precious", "no-player.js": "export default () => 7;" });
  await json(...words("run tic-tac-toe -o kept.jsonl"));
  expect((await turnlog(...words(`${command} --force -o old.jsonl`))).status).toBe(2);
  expect(read("old.jsonl")).toBe("precious");
});

test("verify's JSON says that a record was cut off", async () => {
  const { json, read, write } = project();
  await json(...words("run tic-tac-toe -o whole.jsonl"));
  write("cut.jsonl", read("whole.jsonl").split("\n").slice(0, 4).join("\n").slice(0, -9));
  const { records } = await json("verify", "cut.jsonl", "whole.jsonl");
  expect(records.map(({ warnings }) => warnings)).toEqual([[expect.stringContaining("cut off")], []]);
});

test("arena --force leaves only its own records, unless it cannot start", async () => {
  const { json, turnlog, path } = project({ "kept/notes.txt": "" });
  await json(...words("arena tic-tac-toe --games 4 --records kept"));
  expect((await turnlog(...words("arena tic-tac-toe --bots exec:./nosuch --records kept --force"))).status).toBe(2);
  expect(readdirSync(path("kept"))).toHaveLength(5);
  await json(...words("arena tic-tac-toe --games 2 --records kept --force"));
  expect(readdirSync(path("kept")).sort()).toEqual(["match-000001.jsonl", "match-000002.jsonl", "notes.txt"]);
});

test("arena --resume does not go on after an edit of the rules, or of what a bot imports", async () => {
  // A rule that throws interrupts the arena.
  const files = {
    "pig.ts": PIG.replace("const face =", "if (state.pot > 25) null.x; const face ="),
    "choice.js": "export const choice = 0;",
    "bot.js": 'import { choice } from "./choice.js"; export default () => ({ legal }) => legal[choice];',
  };
  const { turnlog, write } = project(files);
  const arena = words('arena pig.ts --bots bot.js,random --setup {"goal":20} --seed 1 --workers 1 --max-steps 100');
  expect((await turnlog(...arena, "--records", "kept")).status).toBe(1);
  write("choice.js", "export const choice = 1;");
  const refusal = { status: 2, stderr: expect.stringContaining("already holds") };
  const resume = (...flags) => turnlog(...arena, "--records", "kept", "--games", "2", "--resume", ...flags);
  write("kept/match-000001.jsonl", "");
  write("pig.ts", PIG);
  expect(await resume()).toMatchObject(refusal);
  const { stderr } = await resume("--force");
  expect(stderr).toContain("Cannot resume, because the game and the bot bot.js changed");
});

test("under run, two seats do not share a bot's module", async () => {
  const bot = "let seats = 0; export default () => { seats++; return ({ legal, note }) => (note(seats), legal[0]); };";
  const { json, read } = project({ "bot.js": bot });
  await json(...words("run kuhn-poker --bots bot.js -o a.jsonl"));
  expect(read("a.jsonl").match(/"note":\d+/g)).toEqual(['"note":1', '"note":1']);
});
