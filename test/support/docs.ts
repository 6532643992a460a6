import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./turnlog.ts";

export const PAGES = [
  "README.md",
  "CONTRIBUTING.md",
  ...readdirSync(join(ROOT, "docs"), { recursive: true })
    .filter((file) => file.endsWith(".md"))
    .map((file) => join("docs", file)),
];
export const textOf = (page) => readFileSync(join(ROOT, page), "utf8");
