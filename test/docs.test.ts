import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { SUBCOMMANDS } from "@turnlog/cli";
import { describe, expect, test } from "vitest";
import { GAME_PAGES, MANUAL, PAGES, textOf } from "./support/docs.ts";
import { project, ROOT } from "./support/turnlog.ts";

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
  expect([...MANUAL, ...GAME_PAGES].filter((page) => !textOf("README.md").includes(`(${page})`))).toEqual([]);
});

test("the manual has at most 28,000 words", () => {
  expect(MANUAL.map(textOf).join("\n").match(/\S+/g).length).toBeLessThanOrEqual(28_000);
});

describe.each(Object.values(SUBCOMMANDS).flatMap(Object.keys))("turnlog %s --help", (name) => {
  test("has an example, and every flag in it is in the docs", async () => {
    const { status, stdout } = await project().turnlog(name, "--help");
    expect([status, stdout]).toEqual([0, expect.stringMatching(new RegExp(`Examples?:\\n.*turnlog ${name}`))]);
    const manual = MANUAL.map(textOf).join("\n");
    const flags = [...stdout.matchAll(/^ {2}(?:-\w, )?(--[\w-]+)/gm)].map(([, flag]) => flag);
    expect(flags.filter((flag) => !new RegExp(`${flag}(?![\\w-])`).test(manual))).toEqual([]);
  });
});
