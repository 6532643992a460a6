import { readFileSync } from "node:fs";

/** The files of page/, each after those that it imports. They share one scope, so their top-level names must differ. */
const MODULES = ["dom", "pictures", "line", "board", "scene", "state", "log", "transport", "main"];

const IMPORT = /^import [^;]*;\n/gm;

/** The page's compiled modules as one, which needs no other file. */
export function pageScript(): string {
  const sources = MODULES.map((name) => readFileSync(new URL(`./page/${name}.js`, import.meta.url), "utf8"));
  // A browser hashes the script after it has made every line break a line feed.
  return sources.join("").replaceAll("\r\n", "\n").replace(IMPORT, "");
}
