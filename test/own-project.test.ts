import { cpSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { PIG, ROOT, workspace } from "./support/turnlog.ts";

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
  ])("%s has its paths followed", (_, configs) => {
    expect(runs({ ...files, ...configs }, "src/game.ts")).toMatchObject(QUIETLY);
  });

  test("that cannot be read is a warning", () => {
    expect(runs({ "game.ts": PIG, "tsconfig.json": json({ extends: "not-installed" }) })).toMatchObject({
      status: 0,
      stderr: expect.stringMatching(/^warning: .*tsconfig.json is ignored.*not-installed/),
    });
  });
});

describe("decorators", () => {
  const game = (code) => ({ "game.ts": `${code}\nexport { ticTacToe as default } from "turnlog/games";` });

  test("standard ones work on methods, getters and classes", () => {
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

  test.each([
    ["(target, key, descriptor)", "descriptor", {}],
    ["(...args)", "args[2]", { "tsconfig.json": json({ compilerOptions: { experimentalDecorators: true } }) }],
  ])("experimental ones, as %s, work too", (parameters, descriptor, files) => {
    const code = `const six = ${parameters} => { ${descriptor}.value = () => 6; };
      class Sword { @six damage() { return 3; } }
      console.error(String(new Sword().damage()));`;
    expect(runs({ ...game(code), ...files }).stderr).toBe("6\n");
  });

  test.each([
    "const d = () => (value) => value * 2;\nclass Sword { @d damage = 3; }",
    "const d = (_, context) => context.addInitializer(() => {});\nclass Sword { @d hit() {} }",
  ])("the rest are refused, never ignored: %s", (code) => {
    expect(runs(game(code))).toMatchObject({ status: 2, stderr: expect.stringMatching(/game\.ts:\d.*not supported/) });
  });
});

describe("zod", () => {
  // zod 4 holds all of zod 3 under this name.
  const zod3 = {
    "node_modules/zod/package.json": json({ name: "zod", version: "3.25.76", type: "module", main: "index.js" }),
    "node_modules/zod/index.js": `export * from ${json(join(ROOT, "node_modules/zod/v3/index.js"))};`,
  };

  test("zod/v4 needs nothing installed, and no warning beside zod 3", () => {
    expect(runs({ "game.ts": withZodFrom("zod/v4") })).toMatchObject(QUIETLY);
    expect(runs({ "game.ts": withZodFrom("zod/v4"), ...zod3 })).toMatchObject(QUIETLY);
  });

  test("a project's own zod 3 is replaced, with one warning", () => {
    const { status, stderr } = runs({ "game.ts": withZodFrom("zod"), ...zod3 });
    expect([status, stderr]).toEqual([0, expect.stringMatching(/^warning: this project has zod 3.25.76[^\n]*\n$/)]);
  });

  test("a real zod 3 schema is named", () => {
    const source = withZodFrom("./node_modules/zod/index.js")
      .replaceAll("z.int()", "z.number()")
      .replaceAll("strictObject", "object");
    expect(runs({ "game.ts": source, ...zod3 })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("has a schema of zod 3, and needs zod 4"),
    });
  });
});

test("the SetupError of a second copy of turnlog is still one", () => {
  const refusing =
    'import { SetupError } from "turnlog";\nimport pig from "./pig.mjs";\nexport default { ...pig, start() { throw new SetupError(["goal"], "too far"); } };';
  const { path, turnlog } = workspace({ "pig.mjs": PLAIN_PIG, "game.mjs": refusing, "setup.json": '{\n"goal": 9}' });
  for (const part of ["package.json", "dist/packages/engine"]) {
    cpSync(join(ROOT, part), path(`node_modules/turnlog/${part}`), { recursive: true });
  }
  symlinkSync(join(ROOT, "node_modules"), path("node_modules/turnlog/node_modules"));
  expect(turnlog("run", "game.mjs", "--setup", "setup.json")).toMatchObject({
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
