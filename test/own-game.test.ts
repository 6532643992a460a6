import { describe, expect, test } from "vitest";
import { PIG, project } from "./support/turnlog.ts";

const PLAIN_JS = PIG.replace(/^type .*\n/gm, "").replace(/\): (State|Command\[\]) =>/g, ") =>");
const lineOf = (text, source = PIG) => source.split("\n").findIndex((line) => line.includes(text)) + 1;

describe("a user's game loads with nothing installed beside it", () => {
  test.each([
    ["pig.ts", { "pig.ts": PIG }],
    ["my games/pïg.js", { "my games/pïg.js": PLAIN_JS }],
    ["./pig.mjs", { "pig.mjs": PLAIN_JS }],
    ["pig.js", { "pig.js": PLAIN_JS, "package.json": '{"type":"module"}' }],
    ["index.ts", { "rules.ts": PIG, "index.ts": 'import "turnlog/bots";\nexport { default } from "./rules.js";' }],
    [
      "pig",
      {
        "src/game.ts": `\ufeff${PIG.replaceAll("\n", "\r\n")}`,
        "package.json": '{"turnlog":{"games":["src/game.ts"]}}',
      },
    ],
  ])("as %s", async (specifier, files) => {
    const { json } = project(files);
    const { state, steps } = await json("run", specifier, "--seed", "1", "--setup", '{"goal":10}', "-o", "m.jsonl");
    expect(Math.max(...state.scores)).toBeGreaterThanOrEqual(10);
    expect(await json("show", "m.jsonl", ...(specifier === "pig" ? [] : ["--game", specifier]))).toEqual({
      step: steps,
      state,
    });
  });
});

test.each([
  [
    "a missing member",
    PIG.replace(/ {2}active:.*\n/, ""),
    `pig.ts:${lineOf("defineGame({")}: The game "pig" is missing "active"`,
  ],
  ["a syntax error", PIG.replace("rulesVersion: 1,", "rulesVersion: 1"), `pig.ts:${lineOf("schemas:")}: syntax error`],
  ["a throw on loading", `${PIG}\nundefinedName();`, "undefinedName is not defined"],
  ["a missing import", `import "./gone.ts";\n${PIG}`, "gone.ts"],
  ["no default export", PIG.replace("export default", "export const pig ="), "it has no default export"],
])("%s is reported in the user's file", (_, source, message) => {
  const { status, stderr } = project({ "pig.ts": source }).inProcessOfItsOwn("run", "pig.ts");
  expect(stderr).toContain(message);
  expect([status, stderr.trimEnd().split("\n").length]).toEqual([2, 1]);
});

test("a throw in a rule shows the user's stack, and the record keeps the command", () => {
  const source = PIG.replace("if (face !== 1) return;", 'if (face === 6) throw new Error("a six");');
  const { inProcessOfItsOwn, read } = project({ "pig.ts": source });
  const { status, stderr } = inProcessOfItsOwn("run", "pig.ts", "--seed", "1", "-o", "m.jsonl");
  expect([status, stderr]).toEqual([1, expect.stringContaining(`pig.ts:${lineOf("a six", source)}:`)]);
  expect(stderr).not.toContain("engine");
  expect(JSON.parse(read("m.jsonl").trimEnd().split("\n").at(-1))).toMatchObject({
    end: "error",
    reason: "a six",
    command: { type: "roll" },
  });
});

test("a record never names code to load, and says how to name its game", async () => {
  const { turnlog, write, read } = project({ "pig.ts": PIG });
  await turnlog("run", "pig.ts", "-o", "m.jsonl");
  write("path.jsonl", read("m.jsonl").replace('"game":"pig"', '"game":"./pig.ts"'));
  for (const file of ["m.jsonl", "path.jsonl"]) {
    expect(await turnlog("show", file)).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/not at hand.*--game PATH/),
    });
  }
});

test("show --as gives a seat its own view, with no seed", async () => {
  const { json, turnlog } = project();
  await json("run", "kuhn-poker", "--seed", "top-secret", "-o", "m.jsonl");
  const [full, seen] = [
    await json("show", "m.jsonl", "--at", "0"),
    await json("show", "m.jsonl", "--at", "0", "--as", "0"),
  ];
  expect(seen.state.cards).toEqual([full.state.cards[0], null]);
  expect((await turnlog("show", "m.jsonl", "--as", "0")).stdout).not.toContain("top-secret");
  expect(await turnlog("show", "m.jsonl", "--as", "2")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("no seat 2"),
  });
});
