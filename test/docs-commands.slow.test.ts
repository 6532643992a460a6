import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { PAGES, textOf } from "./support/docs.ts";
import { BIN, ROOT, USER_ENV, workspace } from "./support/turnlog.ts";

const blocksOf = (page) => [...textOf(page).matchAll(/^```(\w*)(?: file=(\S+))?\n([\s\S]*?)^```$/gm)];

// `npx` would find the same file, a third of a second later for each command.
const NPX = 'npx() { if [ "$1" = turnlog ]; then shift; node "$TURNLOG" "$@"; else "$TOOLS/$@"; fi; }';

// A page's `sh` blocks run in order in one empty folder. A block with `file=NAME` is saved there when it is reached.
test.each(PAGES.filter((page) => blocksOf(page).some(([, language]) => language === "sh")))(
  "the commands of %s work",
  (page) => {
    const { write, exec, path } = workspace();
    mkdirSync(path("node_modules"));
    symlinkSync(ROOT, path("node_modules/turnlog"));
    for (const library of ["node_modules/vitest", "node_modules/boardgame.io"])
      symlinkSync(join(ROOT, library), path(library));
    const env = { ...USER_ENV, TURNLOG: BIN, TOOLS: join(ROOT, "node_modules/.bin") };
    for (const [, language, file, body] of blocksOf(page)) {
      if (file) write(file, body);
      if (file || language !== "sh") continue;
      for (const line of body
        .replaceAll("\\\n", "")
        .split("\n")
        .filter((line) => line.trim())) {
        const { status, stdout, stderr } = exec("bash", ["-o", "pipefail", "-c", `${NPX}\n${line}`], { env });
        expect(status, `${line}\n${stdout}${stderr}`).toBe(Number(/# exits (\d)$/.exec(line)?.[1] ?? 0));
      }
    }
  },
);
