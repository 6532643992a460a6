import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createRandom } from "turnlog";
import { ROOT } from "./turnlog.ts";

/** Comments and texts come first, so that nothing in them is taken for code. */
const TOKENS =
  /\/\/.*|\/\*[\s\S]*?\*\/|"(?:\\.|[^"\\])*"|`(?:\\.|[^`\\])*`|(?<= )(?:[<>]=?|[=!]==|&&|\|\||[-+*]=?)(?=\s)|(?<![\w.])\d+(?:\.\d+)?\b/g;
// biome-ignore format: a table
const SWAPS = {
  "<": "<=", "<=": "<", ">": ">=", ">=": ">", "===": "!==", "!==": "===", "&&": "||", "||": "&&",
  "+": "-", "-": "+", "+=": "-=", "-=": "+=", "*": "+",
};

/** The files of a built-in game as a user would have them, with a `game.ts` that exports it. */
export function copyOf(name, exported) {
  const folder = join(ROOT, "packages/games/src", name);
  const read = (file) => readFileSync(join(folder, file), "utf8").replaceAll("@turnlog/engine", "turnlog");
  const files = Object.fromEntries(readdirSync(folder).map((file) => [file, read(file)]));
  return { ...files, "game.ts": `export { ${exported} as default } from "./index.ts";` };
}

/** A source with one token changed, in every way, in an order that the seed decides. */
export function mutantsOf(source, seed) {
  const mutants = [...source.matchAll(TOKENS)].flatMap(({ 0: from, index }) => {
    const to = /^\d/.test(from) ? Number(from) + 1 : SWAPS[from];
    return to === undefined ? [] : source.slice(0, index) + to + source.slice(index + from.length);
  });
  return createRandom(seed).shuffle(mutants);
}
