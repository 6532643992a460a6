import { existsSync, readFileSync, statSync } from "node:fs";
import { sha256 } from "@turnlog/base";
import { innermostSpec, isIncluded, parseSpec } from "@turnlog/bots/internal";
import { type Game, z } from "@turnlog/engine";
import { type Bundle, bundleOf, compileModule, isModulePath } from "@turnlog/loader";
import { parseArgsStringToArgv } from "string-argv";

const MAX_HASHED_BYTES = 128 * 2 ** 20;

/**
 * Hashes of the user's code in an arena, by which a resumed run or a worker knows that it would play the same matches.
 * A bot has `null` if it has no files on this machine.
 */
export const Fingerprints = z.object({ game: z.string(), bots: z.array(z.string().nullable()) });
export type Fingerprints = z.infer<typeof Fingerprints>;

/** Without `withPrograms`, the first word of an `exec` command is left out, as it may be built for each machine. */
export async function fingerprintsOf(
  game: Game,
  specs: readonly string[],
  withPrograms = false,
): Promise<Fingerprints> {
  const bundle = bundleOf(game);
  const bots = await Promise.all(specs.map((spec) => sourcesOfBot(game, spec, withPrograms)));
  return {
    game: hashOf([String(game.rulesVersion), ...(bundle ? sourcesOf(bundle) : [])]),
    bots: bots.map((sources) => (sources.length > 0 ? hashOf(sources) : null)),
  };
}

/** The game and the bots whose code differs, in words. */
export function changedCode(here: Fingerprints, there: Fingerprints, specs: readonly string[]): string[] {
  const bots = specs.filter((_, bot) => here.bots[bot] && there.bots[bot] && here.bots[bot] !== there.bots[bot]);
  return [...(here.game === there.game ? [] : ["the game"]), ...bots.map((spec) => `the bot ${spec}`)];
}

/** A module with all that it imports, and the files that its options or its command name. */
async function sourcesOfBot(game: Game, text: string, withProgram: boolean): Promise<string[]> {
  if (isIncluded(game, text)) return [];
  const spec = parseSpec(innermostSpec(game, text));
  if (spec.kind === "exec") return contentsOf(parseArgsStringToArgv(spec.command).slice(withProgram ? 0 : 1));
  const isModule = isModulePath(spec.name) && isFile(spec.name);
  const sources = isModule ? sourcesOf(await compileModule(spec.name, "bot")) : [];
  return [...sources, ...contentsOf(Object.values(spec.options).map(String))];
}

/** Unlike the compiled code, these do not depend on where the files are. */
function sourcesOf({ sourceMap: { payload } }: Bundle): string[] {
  return payload.sourcesContent.filter((_, index) => payload.sources[index].startsWith("file:"));
}

/** A larger file, such as a model's weights, is known by its size. */
function contentsOf(paths: readonly string[]): string[] {
  return paths.filter(isFile).map((file) => {
    const { size } = statSync(file);
    return size > MAX_HASHED_BYTES ? String(size) : readFileSync(file, "latin1");
  });
}

function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}

// Git may have changed the ends of lines.
function hashOf(sources: readonly string[]): string {
  const hash = sha256();
  for (const source of sources) hash.update(source.replaceAll("\r\n", "\n"));
  return hash.hex();
}
