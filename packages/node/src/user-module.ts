import { existsSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import type { Jiti } from "jiti";
import * as turnlog from "turnlog";
import { InputError } from "turnlog";
import { isContainer, messageOf } from "#engine";
import { systemCode } from "#files";
import { DECORATOR_MODULE, standardDecorator, wrapDecorators } from "./loading/decorators.ts";
import { warnOfOlderZod } from "./loading/own-zod.ts";
import { compilerSettingsFor } from "./loading/tsconfig.ts";

const SUBPATHS = ["record", "kit", "games", "check", "bots", "env", "server", "client"].map(
  (name) => `turnlog/${name}`,
);

/** jiti's cache knows nothing of plugins, so a change to ours needs a new folder. */
const CACHE_FOLDER = "turnlog-jiti-1";

/** Whether a name on the command line is the path of a module rather than the name of something known. */
export function isModulePath(specifier: string): boolean {
  return /\.[cm]?[jt]sx?$/i.test(specifier) || /[\\/]/.test(specifier);
}

/** The default export of a user's `.ts` or `.js` file, with no build step and nothing installed beside it. */
export function importDefault(path: string, what: "game" | "bot"): Promise<unknown> {
  return defaultExportOf(path, what, async (file) => (await createLoader(file)).import(file));
}

/** As `importDefault`, but it reads the file and those that it imports again. They are added to `files`, even on failure. */
export function importAfresh(path: string, what: "game" | "bot", files: Set<string>): Promise<unknown> {
  return defaultExportOf(path, what, async (file) => {
    const entryPoints = await Promise.all(SUBPATHS.map(async (name) => [name, await import(name)]));
    const jiti = await createLoader(file, Object.fromEntries(entryPoints));
    for (const loaded of Object.keys(jiti.cache).filter(isUsersFile)) delete jiti.cache[loaded];
    try {
      // Node never forgets an ES module. Only in its synchronous mode does jiti keep those from Node too.
      return jiti(file);
    } finally {
      for (const loaded of [file, ...Object.keys(jiti.cache).filter(isUsersFile)]) files.add(loaded);
    }
  });
}

async function defaultExportOf(
  path: string,
  what: "game" | "bot",
  load: (file: string) => Promise<unknown>,
): Promise<unknown> {
  const file = resolve(path);
  if (!existsSync(file)) throw new InputError(`Cannot load the ${what} ${path}: there is no such file.`);
  let exports: unknown;
  try {
    exports = await load(file);
  } catch (error) {
    throw new InputError(`Cannot load the ${what} ${placeOf(error, file, path)}: ${reasonOf(error)}`, { cause: error });
  }
  if (isContainer(exports) && exports.default !== undefined) return exports.default;
  if (typeof exports === "function" || (isContainer(exports) && "rulesVersion" in exports)) return exports;
  const example = what === "game" ? "defineGame({ … })" : "() => ({ legal }) => legal[0]";
  throw new InputError(`Cannot load the ${what} ${path}: it has no default export. Write: export default ${example}`);
}

async function createLoader(file: string, loadedModules: Record<string, unknown> = {}): Promise<Jiti> {
  const [{ createJiti }, zod] = await Promise.all([import("jiti"), import("zod")]);
  const { experimentalDecorators, tsconfigPaths, alias } = await compilerSettingsFor(file);
  const entryPoints = SUBPATHS.map((name) => [name, fileURLToPath(import.meta.resolve(name))]);
  return createJiti(import.meta.url, {
    // The copy that is running serves every user's file, so that errors and schemas are the ones that it knows.
    virtualModules: {
      ...loadedModules,
      turnlog,
      get zod() {
        warnOfOlderZod(file);
        return zod;
      },
      "zod/v4": zod,
      [DECORATOR_MODULE]: { wrap: experimentalDecorators ? (decorator: unknown) => decorator : standardDecorator },
    },
    alias: { ...alias, ...Object.fromEntries(entryPoints) },
    tsconfigPaths,
    transformOptions: { babel: { plugins: [wrapDecorators] } },
    fsCache: join(tmpdir(), CACHE_FOLDER),
    // Its proxy around each module would slow every call from one file of a game into another.
    interopDefault: false,
  });
}

const FRAME = /((?:file:\/\/)?(?:\/|[A-Za-z]:\\)[^\n]*?\.[cm]?[jt]sx?):(\d+)(?::\d+)?/g;

/** The first place outside turnlog and its libraries that an error names: a syntax error's, or a frame of its stack. */
function placeOf(error: unknown, file: string, path: string): string {
  const text = error instanceof Error ? `${error.message}\n${error.stack}` : "";
  for (const [, location, line] of text.matchAll(FRAME)) {
    const source = location.startsWith("file:") ? fileURLToPath(location) : location;
    if (source === file) return `${path}:${line}`;
    if (isUsersFile(source) && existsSync(source)) return `${source}:${line}`;
  }
  return path;
}

/** Whether a file is neither turnlog's nor a library's. */
export function isUsersFile(file: string): boolean {
  return !file.startsWith(fileURLToPath(new URL("../../..", import.meta.url))) && !file.includes("node_modules");
}

function reasonOf(error: unknown): string {
  const [firstLine] = messageOf(error).split("\n");
  if (systemCode(error)?.endsWith("MODULE_NOT_FOUND")) return `${firstLine}.`;
  return firstLine.replace(/^(?:[A-Z_]+: )?ParseError: /, "syntax error: ").trim();
}
