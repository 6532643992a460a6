import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import type { Jiti } from "jiti";
import * as turnlog from "turnlog";
import { InputError } from "turnlog";
import { isContainer, messageOf } from "#engine";
import { systemCode } from "#files";

const SUBPATHS = ["record", "games", "check", "bots", "server"].map((name) => `turnlog/${name}`);

let loader: Promise<Jiti> | undefined;

/** Whether a name on the command line is the path of a module rather than the name of something known. */
export function isModulePath(specifier: string): boolean {
  return /\.[cm]?[jt]sx?$/i.test(specifier) || /[\\/]/.test(specifier);
}

/** The default export of a user's `.ts` or `.js` file, with no build step and nothing installed beside it. */
export async function importDefault(path: string, what: "game" | "bot"): Promise<unknown> {
  const file = resolve(path);
  if (!existsSync(file)) throw new InputError(`Cannot load the ${what} ${path}: there is no such file.`);
  loader ??= createLoader();
  let exports: unknown;
  try {
    exports = await (await loader).import(file);
  } catch (error) {
    throw new InputError(`Cannot load the ${what} ${placeOf(error, file, path)}: ${reasonOf(error)}`, { cause: error });
  }
  if (isContainer(exports) && exports.default !== undefined) return exports.default;
  if (typeof exports === "function" || (isContainer(exports) && "rulesVersion" in exports)) return exports;
  const example = what === "game" ? "defineGame({ … })" : "() => ({ legal }) => legal[0]";
  throw new InputError(`Cannot load the ${what} ${path}: it has no default export. Write: export default ${example}`);
}

async function createLoader(): Promise<Jiti> {
  const [{ createJiti }, zod] = await Promise.all([import("jiti"), import("zod")]);
  return createJiti(import.meta.url, {
    // The copy that is running serves every user's file, so that errors and schemas are the ones that it knows.
    virtualModules: { turnlog, zod },
    alias: Object.fromEntries(SUBPATHS.map((name) => [name, fileURLToPath(import.meta.resolve(name))])),
    // Its proxy around each module would slow every call from one file of a game into another.
    interopDefault: false,
  });
}

const FRAME = /((?:file:\/\/)?(?:\/|[A-Za-z]:\\)[^\n()]*?\.[cm]?[jt]sx?):(\d+)(?::\d+)?/g;

/** The first place outside turnlog and its libraries that an error names: a syntax error's, or a frame of its stack. */
function placeOf(error: unknown, file: string, path: string): string {
  const text = error instanceof Error ? `${error.message}\n${error.stack}` : "";
  const ownRoot = fileURLToPath(new URL("../../..", import.meta.url));
  for (const [, location, line] of text.matchAll(FRAME)) {
    const source = location.startsWith("file:") ? fileURLToPath(location) : location;
    if (source === file) return `${path}:${line}`;
    if (!source.startsWith(ownRoot) && !source.includes("node_modules") && existsSync(source))
      return `${source}:${line}`;
  }
  return path;
}

function reasonOf(error: unknown): string {
  const [firstLine] = messageOf(error).split("\n");
  if (systemCode(error)?.endsWith("MODULE_NOT_FOUND")) return `${firstLine}.`;
  return firstLine.replace(/^(?:[A-Z_]+: )?ParseError: /, "syntax error: ").trim();
}
