import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { SUBCOMMANDS } from "../tools/cli/src/subcommands.ts";
import { BIN, ROOT, USER_ENV, workspace } from "./support/turnlog.ts";

const PAGES = [
  "README.md",
  "CONTRIBUTING.md",
  ...readdirSync(join(ROOT, "docs"), { recursive: true })
    .filter((file) => file.endsWith(".md"))
    .map((file) => join("docs", file)),
];
const textOf = (page) => readFileSync(join(ROOT, page), "utf8");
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
    symlinkSync(join(ROOT, "node_modules/vitest"), path("node_modules/vitest"));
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

test("every link between pages leads to a file and a heading", () => {
  const anchorsOf = (page) =>
    [...textOf(page).matchAll(/^#+ (.*)$/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\p{L}\p{N} -]/gu, "")
        .replaceAll(" ", "-"),
    );
  const broken = PAGES.flatMap((page) =>
    [
      ...textOf(page)
        .replace(/```[\s\S]*?```|`[^`\n]*`/g, "x")
        .matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g),
    ]
      .filter(([, file, anchor]) => {
        const target = file ? join(dirname(page), file) : page;
        return !existsSync(join(ROOT, target)) || (anchor && !anchorsOf(target).includes(anchor));
      })
      .map(([link]) => `${page}: ${link}`),
  );
  expect(broken).toEqual([]);
});

test("the README lists every page", () => {
  expect(PAGES.slice(1).filter((page) => !textOf("README.md").includes(`(${page})`))).toEqual([]);
});

describe.each(Object.values(SUBCOMMANDS).flatMap(Object.keys))("turnlog %s --help", (name) => {
  test("has an example, and every flag in it is in the docs", () => {
    const { status, stdout } = workspace().turnlog(name, "--help");
    expect([status, stdout]).toEqual([0, expect.stringMatching(new RegExp(`Examples?:\\n.*turnlog ${name}`))]);
    const manual = PAGES.map(textOf).join("\n");
    const flags = [...stdout.matchAll(/^ {2}(?:-\w, )?(--[\w-]+)/gm)].map(([, flag]) => flag);
    expect(flags.filter((flag) => !manual.includes(flag))).toEqual([]);
  });
});
