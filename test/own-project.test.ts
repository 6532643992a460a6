import { cpSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { BIN, PIG, project, ROOT, USER_ENV, workspace } from "./support/turnlog.ts";

const json = JSON.stringify;
const PLAIN_PIG = PIG.replace(/^type .*\n/gm, "").replace(/\): (State|Command\[\]) =>/g, ") =>");
const withZodFrom = (name, source = PIG) => `import { z } from "${name}";\n${source.replace(/,? z\b(?=.* from)/, "")}`;
const runs = (files, game = "game.ts") => workspace(files).turnlog("run", game, "--max-steps", "2");
const QUIETLY = { status: 0, stderr: "" };

describe("a tsconfig", () => {
  const paths = { "@/*": ["./src/*"], rules: ["./src/pig.ts"] };
  const files = { "src/pig.ts": PIG, "src/game.ts": 'import "rules";\nexport { default } from "@/pig.js";' };

  test.each([
    ["with comments", { "tsconfig.json": `// Mine.\n${json({ compilerOptions: { paths } })}` }],
    [
      "that extends another",
      { "tsconfig.json": json({ extends: "./base.json" }), "base.json": json({ compilerOptions: { paths } }) },
    ],
    [
      "that refers to another",
      {
        "tsconfig.json": json({ files: [], references: [{ path: "./tsconfig.app.json" }] }),
        "tsconfig.app.json": json({ compilerOptions: { paths }, include: ["src"] }),
      },
    ],
  ])("%s has its paths followed", async (_, configs) => {
    expect(runs({ ...files, ...configs }, "src/game.ts")).toMatchObject(QUIETLY);
  });

  test("that cannot be read is a warning", async () => {
    expect(runs({ "game.ts": PIG, "tsconfig.json": json({ extends: "not-installed" }) })).toMatchObject({
      status: 0,
      stderr: expect.stringMatching(/^warning: .*tsconfig.json is ignored.*not-installed/),
    });
  });
});

describe("decorators", () => {
  const game = (code) => ({ "game.ts": `${code}\nexport { ticTacToe as default } from "turnlog/games";` });

  test("standard ones work on methods, getters and classes", async () => {
    const { stderr } = runs(
      game(`
        const times = (n) => (member, { kind, name }) => function () { return [kind, name, n * member.call(this)]; };
        const sharpened = (Base, { name }) => class extends Base { label = name; };
        @sharpened class Sword { @times(2) damage() { return 3; } @times(5) get weight() { return 1; } }
        const sword = new Sword();
        console.error(JSON.stringify([sword.damage(), sword.weight, sword.label]));`),
    );
    expect(JSON.parse(stderr)).toEqual([["method", "damage", 6], ["getter", "weight", 5], "Sword"]);
  });

  test("experimental ones work if the tsconfig asks for them", () => {
    const code = `const six = (target, key, descriptor) => { descriptor.value = () => 6; };
      class Sword { @six damage() { return 3; } }
      console.error(String(new Sword().damage()));`;
    const tsconfig = json({ compilerOptions: { experimentalDecorators: true } });
    expect(runs({ ...game(code), "tsconfig.json": tsconfig }).stderr).toBe("6\n");
  });

  test("standard ones work on fields, and may add initializers", () => {
    const code = `const doubled = () => (value) => value * 2;
      const sharp = (_, context) => { context.addInitializer(function () { this.isSharp = true; }); };
      class Sword { @doubled damage = 3; @sharp hit() {} }
      console.error(JSON.stringify(new Sword()));`;
    expect(JSON.parse(runs(game(code)).stderr)).toEqual({ damage: 6, isSharp: true });
  });
});

describe("a game's files", () => {
  const ending = 'export { ticTacToe as default } from "turnlog/games";';

  test("may await at the top level, and each knows where it is", () => {
    const { stderr } = runs({
      "game.ts": `import { size, folder } from "./maps/load.ts";\nconsole.error(size, folder);\n${ending}`,
      "maps/size.txt": "9",
      "maps/load.ts": `import { readFile } from "node:fs/promises";
        export const size = await readFile(new URL("size.txt", import.meta.url), "utf8");
        export const folder = import.meta.dirname.slice(-4);`,
    });
    expect(stderr).toBe("9 maps\n");
  });

  test("may be CommonJS, import JSON and use an installed library", () => {
    const { stderr } = runs(
      {
        "game.cjs": `console.error(require("./a.json").size, require("dice").sides, require("path").basename(__filename));
          module.exports = require("turnlog/games").ticTacToe;`,
        "a.json": '\ufeff{ "size": 9 }',
        "node_modules/dice/index.js": "exports.sides = require('path').basename(__dirname).length;",
      },
      "game.cjs",
    );
    expect(stderr).toBe("9 4 game.cjs\n");
  });

  test("are named, with their own lines, in the stack of a rule that throws", () => {
    const { stderr } = runs({
      "game.ts":
        'import { ticTacToe } from "turnlog/games";\nimport { resolve } from "./rule.ts";\nexport default { ...ticTacToe, resolve };',
      "rule.ts": "interface Unused {\n  a: 1;\n}\nexport function resolve(): void {\n  throw new Error('no');\n}",
    });
    expect(stderr).toMatch(/at .*rule\.ts:5:9/);
  });

  test("leave no copy in the temporary folder", () => {
    const { exec, path, write } = workspace({ "game.ts": PIG });
    write("tmp/kept", "");
    expect(exec(process.execPath, [BIN, "run", "game.ts"], { env: { ...USER_ENV, TMPDIR: path("tmp") } }).status).toBe(
      0,
    );
    expect(readdirSync(path("tmp"))).toEqual(["kept"]);
  });
});

test("a bot's module has an instance for each seat, so that it cannot carry one seat's cards to another", async () => {
  const { turnlog, read } = project({
    "bot.mjs": `const seen = new Set();
      export default () => ({ view, legal, note }) => { note([...seen.add(view.cards.find(Boolean))]); return legal[0]; };`,
  });
  await turnlog("run", "kuhn-poker", "--bots", "./bot.mjs", "-o", "m.jsonl");
  expect(JSON.parse(read("m.jsonl").split("\n")[2]).note).toHaveLength(1);
});

describe("zod", () => {
  // zod 4 holds all of zod 3 under this name.
  const zod3 = {
    "node_modules/zod/package.json": json({ name: "zod", version: "3.25.76", type: "module", main: "index.js" }),
    "node_modules/zod/index.js": `export * from ${json(join(ROOT, "node_modules/zod/v3/index.js"))};`,
  };

  test("zod/v4 needs nothing installed, and no warning beside zod 3", async () => {
    expect(runs({ "game.ts": withZodFrom("zod/v4") })).toMatchObject(QUIETLY);
    expect(runs({ "game.ts": withZodFrom("zod/v4"), ...zod3 })).toMatchObject(QUIETLY);
  });

  test("zod is turnlog's if the project has none", () => {
    expect(runs({ "game.ts": withZodFrom("zod") })).toMatchObject(QUIETLY);
  });

  test("a project's own zod 3 is not swapped, and its schema is named", async () => {
    const source = withZodFrom("zod").replaceAll("z.int()", "z.number()").replaceAll("strictObject", "object");
    expect(runs({ "game.ts": source, ...zod3 })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("has a schema of zod 3, and needs zod 4"),
    });
  });
});

test("the SetupError of a second copy of turnlog is still one", async () => {
  const refusing =
    'import { SetupError } from "other-turnlog";\nimport pig from "./pig.mjs";\nexport default { ...pig, start() { throw new SetupError(["goal"], "too far"); } };';
  const { path, turnlog } = project({ "pig.mjs": PLAIN_PIG, "game.mjs": refusing, "setup.json": '{\n"goal": 9}' });
  for (const part of ["package.json", "dist/packages/engine", "dist/packages/base"]) {
    cpSync(join(ROOT, part), path(`node_modules/other-turnlog/${part}`), { recursive: true });
  }
  symlinkSync(join(ROOT, "node_modules"), path("node_modules/other-turnlog/node_modules"));
  expect(await turnlog("run", "game.mjs", "--setup", "setup.json")).toMatchObject({
    status: 2,
    stderr: "turnlog: setup.json, line 2: Bad setup: goal: too far\n",
  });
});

test("a path with parentheses is named whole, with its line", () => {
  const { turnlog } = workspace({
    "pig (copy)/pig.ts": PIG,
    "pig (copy)/throws.ts": "\n\nthrow new Error('no');",
    "pig (copy)/syntax.ts": "\nconst = 1;",
    "pig (copy)/bot (1).ts": "export default () => ({ legal }) => legal[0];",
  });
  expect(turnlog("run", "pig (copy)/throws.ts").stderr).toContain("pig (copy)/throws.ts:3: no");
  expect(turnlog("run", "pig (copy)/syntax.ts").stderr).toContain("pig (copy)/syntax.ts:2: syntax error");
  const bots = ["--bots", "pig (copy)/bot (1).ts,random", "--max-steps", "4"];
  expect(turnlog("run", "pig (copy)/pig.ts", ...bots)).toMatchObject(QUIETLY);
});
