import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { createRandom, type Game } from "turnlog";
import { CheckError, checkGame } from "turnlog/check";

/** The built-in games whose rules stand in files apart from their screens, bots and invariants. */
export const MUTATED_GAMES = ["alpaca-emblem", "titan-defense", "squad-battle", "asteroids", "harbour", "hearts"];
const NOT_RULES =
  /(index|scene|controls|sentences|names|looks|panels|pictures|how-to-play|preview|forecast|bot|tactics|invariants|setups|learning|evaluate)\.js$/;

/** Comments and texts come first, so that nothing in them is taken for code. */
const TOKENS =
  /\/\/.*|\/\*[\s\S]*?\*\/|"(?:\\.|[^"\\])*"|`(?:\\.|[^`\\])*`|(?<= )(?:[<>]=?|[=!]==|&&|\|\||[-+*]=?)(?=\s)|\b(?:true|false)\b|(?<![\w.])\d+(?:\.\d+)?\b/g;
// biome-ignore format: a table
const SWAPS: Readonly<Record<string, string>> = {
  "<": "<=", "<=": "<", ">": ">=", ">=": ">", "===": "!==", "!==": "===", "&&": "||", "||": "&&",
  "+": "-", "-": "+", "+=": "-=", "-=": "+=", "*": "+", true: "false", false: "true",
};

/** One token of a game's compiled rules, changed. */
export interface Mutation {
  readonly file: string;
  readonly offset: number;
  readonly from: string;
  readonly to: string;
  /** Its place and its line, for a person. */
  readonly text: string;
}

/** What came of comparing a mutant with its original. One that does not load is no game, and does not count. */
export type Fate = "told apart" | "survived" | "does not load";

/** Every mutation of a game's rules, in an order that the seed decides. */
export function mutationsOf(name: string, seed: string): Mutation[] {
  const mutations = [...sourcesOf(name)].flatMap(([file, source]) =>
    [...(NOT_RULES.test(file) ? [] : source.matchAll(TOKENS))].flatMap(({ 0: from, index: offset }) => {
      const to = /^\d/.test(from) ? String(Number(from) + 1) : SWAPS[from];
      const [before, after] = [source.slice(0, offset).split("\n"), source.slice(offset + from.length).split("\n")];
      const text = `${name}/${file}:${before.length}: ${before.at(-1)?.trimStart()}«${from} → ${to}»${after[0]}`;
      return to === undefined ? [] : [{ file, offset, from, to, text }];
    }),
  );
  return createRandom(`${seed} ${name}`).shuffle(mutations);
}

/** Compares a copy of a game, with a mutation or without, with another copy. */
export async function fateOf(name: string, mutation: Mutation | undefined, runs?: number): Promise<Fate> {
  const [original, mutant] = [await loadCopy(name), await loadCopy(name, mutation).catch(() => undefined)];
  if (!mutant) return "does not load";
  try {
    await checkGame(original, { against: mutant, seed: "mutants", runs, stepTimeoutMs: 1000 });
    return "survived";
  } catch (error) {
    if (error instanceof CheckError) return "told apart";
    throw error;
  }
}

function sourcesOf(name: string): Map<string, string> {
  const folder = new URL(`${name}/`, import.meta.resolve("turnlog/games"));
  const files = readdirSync(folder).filter((file) => file.endsWith(".js"));
  return new Map(files.sort().map((file) => [file, readFileSync(new URL(file, folder), "utf8")]));
}

async function loadCopy(name: string, mutation?: Mutation): Promise<Game> {
  const folder = mkdtempSync(join(tmpdir(), "turnlog-mutant-"));
  try {
    writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
    for (const [file, source] of sourcesOf(name)) {
      const { offset = 0, from = "", to = "" } = mutation?.file === file ? mutation : {};
      const changed = source.slice(0, offset) + to + source.slice(offset + from.length);
      const linked = changed.replace(/(?<=from ")turnlog[\w/]*/g, (specifier) => import.meta.resolve(specifier));
      writeFileSync(join(folder, file), linked);
    }
    const exported: Record<string, Game> = await import(pathToFileURL(join(folder, "index.js")).href);
    const game = Object.values(exported).find((value) => value?.name === name);
    if (game) return game;
    throw new TypeError(`${name}/index.js does not export the game.`);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
