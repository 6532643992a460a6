import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./turnlog.ts";

const pagesIn = (folder) =>
  readdirSync(join(ROOT, folder), { recursive: true })
    .filter((file) => file.endsWith(".md"))
    .map((file) => join(folder, file))
    .sort();

export const GUIDE = pagesIn("docs/guide");
export const MANUAL = pagesIn("docs");
export const GAME_PAGES = pagesIn("packages/games/src");
export const PAGES = [
  ...readdirSync(ROOT).filter((file) => file.endsWith(".md")),
  ...MANUAL,
  ...GAME_PAGES,
  "examples/five-tricks/README.md",
];

export const textOf = (page) => readFileSync(join(ROOT, page), "utf8");

/** A page's fenced blocks. After its language, a block may be marked `file=NAME` or `output`. */
export const blocksOf = (page) =>
  Array.from(
    textOf(page).matchAll(/^```(?<language>\w*)(?: file=(?<file>\S+)| (?<output>output))?\n(?<body>.*?)^```$/gms),
    ({ groups }) => groups,
  );
