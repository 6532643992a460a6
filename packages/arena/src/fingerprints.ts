import { createHash } from "node:crypto";
import { existsSync, readFileSync, statSync } from "node:fs";
import { innermostSpec, isIncluded, parseSpec } from "@turnlog/bots/internal";
import type { Game } from "@turnlog/engine";
import { bundleOf, compileModule, isModulePath } from "@turnlog/loader";
import { parseArgsStringToArgv } from "string-argv";

/** A hash of each piece of the user's code that plays in an arena, by its name. */
export type Fingerprints = Readonly<Record<string, string>>;

/** Of the game and the bots, as far as their files are on this machine. */
export async function fingerprintsOf(game: Game, specs: readonly string[]): Promise<Fingerprints> {
  const fingerprints = { [`the game ${game.name}`]: hashOf([String(game.rulesVersion), bundleOf(game)?.code ?? ""]) };
  for (const spec of specs) fingerprints[`the bot ${spec}`] = hashOf(await codeOf(game, spec));
  return fingerprints;
}

/** A module with all that it imports, a policy file, or the files that a command names. */
async function codeOf(game: Game, text: string): Promise<(string | Buffer)[]> {
  if (isIncluded(game, text)) return [];
  const spec = parseSpec(innermostSpec(game, text));
  const named =
    spec.kind === "exec" ? parseArgsStringToArgv(spec.command) : [spec.name, ...Object.values(spec.options)];
  const files = named.map(String).filter(isFile);
  const isModule = (file: string): boolean => spec.kind === "named" && file === spec.name && isModulePath(file);
  return Promise.all(
    files.map(async (file) => (isModule(file) ? (await compileModule(file, "bot")).code : readFileSync(file))),
  );
}

function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}

function hashOf(parts: readonly (string | Buffer)[]): string {
  return parts.reduce((hash, part) => hash.update(part), createHash("sha256")).digest("hex");
}
