import { writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { scratchFile } from "@turnlog/fixtures/scratch";
import { expect, test } from "vitest";
import { bundle } from "../src/modules/bundle.ts";

function project(files) {
  const folder = dirname(scratchFile());
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return (name) => join(folder, name);
}

const FILES = {
  "main.ts": 'import { sides } from "./dice.ts";\nexport default sides + 1;\n',
  "dice.ts": "interface Unused {}\n\nexport const sides: number = 6;\n",
};

test("a transform is given each of the user's files as it was written, and what it returns is compiled", async () => {
  const seen = {};
  const { code } = await bundle(project(FILES)("main.ts"), (source, file) => {
    seen[basename(file)] = source;
    return source.replace("= 6", "= 20");
  });
  expect(seen).toEqual(FILES);
  expect(code).toContain("sides = 20");
});

test("the source map leads from the compiled code to the file and line that the user wrote", async () => {
  const { code, sourceMap } = await bundle(project(FILES)("main.ts"));
  const lines = code.split("\n");
  const line = lines.findIndex((text) => text.includes("sides = 6"));
  const { originalSource, originalLine } = sourceMap.findEntry(line, lines[line].indexOf("sides"));
  expect([basename(originalSource), originalLine + 1]).toEqual(["dice.ts", 3]);
});

test("a bundle is out of date once a file that it imports has changed", async () => {
  const path = project(FILES);
  const compiled = await bundle(path("main.ts"));
  expect(compiled.isCurrent()).toBe(true);
  writeFileSync(path("dice.ts"), "export const sides = 8;");
  expect(compiled.isCurrent()).toBe(false);
});
