import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { blocksOf, GUIDE, PAGES } from "./support/docs.ts";
import { BIN, project, ROOT, USER_ENV } from "./support/turnlog.ts";

// `npx` would find the same file, a third of a second later for each command.
const NPX = 'npx() { if [ "$1" = turnlog ]; then shift; node "$TURNLOG" "$@"; else "$TOOLS/$@"; fi; }';
const ENV = { ...USER_ENV, TURNLOG: BIN, TOOLS: join(ROOT, "node_modules/.bin") };

const EXAMPLES = [
  ["the guide", GUIDE.flatMap(blocksOf)],
  ...PAGES.filter((page) => !GUIDE.includes(page)).map((page) => [page, blocksOf(page)]),
].filter(([, blocks]) => blocks.some(({ language }) => language === "sh"));

async function newProject() {
  const space = project();
  expect((await space.turnlog("new", ".")).status).toBe(0);
  mkdirSync(space.path("node_modules"));
  symlinkSync(ROOT, space.path("node_modules/turnlog"));
  for (const library of ["node_modules/vitest", "node_modules/boardgame.io"])
    symlinkSync(join(ROOT, library), space.path(library));
  return space;
}

/** Runs a line of an `sh` block, which must exit with 0 unless it ends in `# exits N`, and gives what it printed. */
function run({ exec }, line) {
  const { status, stdout, stderr } = exec("bash", ["-o", "pipefail", "-c", `${NPX}\n${line}`], { env: ENV });
  expect(status, `${line}\n${stdout}${stderr}`).toBe(Number(/# exits (\d)$/.exec(line)?.[1] ?? 0));
  return stdout;
}

// The guide alone has some thirty commands.
test.each(EXAMPLES)("the examples of %s work as shown", { timeout: 600_000 }, async (_, blocks) => {
  const space = await newProject();
  let printed = "";
  for (const { language, file, output, body } of blocks) {
    if (file) space.write(file, body);
    else if (output) for (const excerpt of body.split(/^ *…\n/m)) expect(printed).toContain(excerpt);
    else if (language === "sh") {
      const lines = body.replaceAll("\\\n", "").trim().split("\n");
      printed = lines.map((line) => run(space, line)).join("");
    }
  }
  if (blocks.some(({ file }) => file?.endsWith(".ts"))) run(space, "npx tsc");
});
