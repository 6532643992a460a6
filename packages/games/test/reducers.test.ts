import { readFileSync } from "node:fs";
import { expect, test } from "vitest";

/** The modules that load with one. Imports of types alone leave no trace at run time. */
function loadedWith(module, found = new Set()) {
  if (found.has(module.href)) return found;
  found.add(module.href);
  for (const [, path] of readFileSync(module, "utf8").matchAll(/^import (?!type )[^;]*"(\.[^"]+)";/gm)) {
    loadedWith(new URL(path, module), found);
  }
  return found;
}

const loadsTables = (game, file) =>
  [...loadedWith(new URL(`../src/${game}/${file}`, import.meta.url))].some((href) => href.endsWith("/tables.ts"));

test.each(["alpaca-emblem", "titan-defense", "squad-battle", "asteroids"])(
  "%s's reduce cannot reach its tables, so that old records replay alike when a number changes",
  (game) => {
    expect(loadsTables(game, "index.ts")).toBe(true);
    expect(loadsTables(game, "reduce.ts")).toBe(false);
  },
);
