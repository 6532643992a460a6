import { mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { blocksOf, GUIDE, textOf } from "./support/docs.ts";
import { ROOT, workspace } from "./support/turnlog.ts";

const ENTRY_POINTS = Object.keys(JSON.parse(textOf("package.json")).exports).filter((name) => !name.endsWith(".json"));

/** A new project, with every template, the guide's files, two games and an import of every entry point in it. */
function project() {
  const space = workspace();
  space.turnlog("new", "app");
  const templates = readdirSync(join(ROOT, "tools/cli/template"), { recursive: true });
  for (const file of templates.filter((name) => /\.tsx?$/.test(name))) {
    space.write(`app/templates/${file}`, textOf(`tools/cli/template/${file}`));
  }
  for (const { file, body } of GUIDE.flatMap(blocksOf)) if (file) space.write(`app/guide/${file}`, body);
  for (const name of ["pig.ts", "omens.ts"]) space.write(`app/${name}`, textOf(`tools/fixtures/${name}`));
  const imports = ENTRY_POINTS.map((name, index) => `export * as entry${index} from "turnlog${name.slice(1)}";`);
  space.write("app/entry-points.ts", imports.join("\n"));
  mkdirSync(space.path("app/node_modules"));
  symlinkSync(ROOT, space.path("app/node_modules/turnlog"));
  for (const name of ["vitest", "@types"])
    symlinkSync(join(ROOT, "node_modules", name), space.path(`app/node_modules/${name}`));
  return space;
}

test("the templates, the guide and the published types compile with the oldest TypeScript that the manual names", () => {
  const compiler = "node_modules/typescript-oldest";
  const minor = JSON.parse(textOf(`${compiler}/package.json`)).version.replace(/\.\d+$/, "");
  expect(textOf("docs/reference/game.md")).toContain(`TypeScript ${minor}`);
  const { exec } = project();
  const args = [join(ROOT, compiler, "bin/tsc"), "-p", "app", "--pretty", "false", "--skipLibCheck", "false"];
  const { stdout, stderr } = exec(process.execPath, [...args, "--listFiles"]);
  const lines = stdout.split("\n");
  expect(
    lines.filter((line) => /app\/(game|guide\/pig)\.ts$/.test(line)),
    stderr,
  ).toHaveLength(2);
  // What other libraries declare is their own affair, and a new project skips it.
  expect(lines.filter((line) => /error TS/.test(line) && !/^[^(]*node_modules\//.test(line))).toEqual([]);
});
