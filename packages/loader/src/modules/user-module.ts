import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, relative, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { InputError, messageOf } from "@turnlog/base";
import { type Bundle, bundle, CompileError, type SourceTransform } from "./bundle.ts";

type Kind = "game" | "bot";

const EXAMPLES: Record<Kind, string> = { game: "defineGame({ … })", bot: "() => ({ legal }) => legal[0]" };

const bundles = new Map<string, Bundle>();

/** Whether a name on the command line is the path of a module rather than the name of something known. */
export function isModulePath(specifier: string): boolean {
  return /\.[cm]?[jt]sx?$/i.test(specifier) || /[\\/]/.test(specifier);
}

/** A user's `.ts` or `.js` file as it is now, compiled. It is the same object until one of its files changes. */
export async function compileModule(path: string, kind: Kind): Promise<Bundle> {
  const file = resolve(path);
  const known = bundles.get(file);
  if (known?.isCurrent()) return known;
  if (!existsSync(file)) throw cannotLoad(kind, path, "there is no such file.");
  const compiled = await compile(path, kind);
  bundles.set(file, compiled);
  return compiled;
}

/** Compiles a file anew, for the caller alone. */
export async function compile(path: string, kind: Kind, transform?: SourceTransform): Promise<Bundle> {
  try {
    return await bundle(resolve(path), transform);
  } catch (error) {
    throw error instanceof CompileError ? cannotLoad(kind, error.place ?? path, error.message) : error;
  }
}

/** Runs a module, and gives its default export. Each call makes a new instance, with variables of its own. */
export async function instantiate(compiled: Bundle, path: string, kind: Kind): Promise<unknown> {
  const { default: exported } = await importCode(compiled.code).catch((error) => {
    throw cannotLoad(kind, placeOf(error, compiled) ?? path, messageOf(error).split("\n")[0], error);
  });
  // CommonJS has its exports as the default one, and among them may be the default that was meant.
  const meant: unknown = exported?.default ?? exported;
  if (meant !== undefined) return meant;
  throw cannotLoad(kind, path, `it has no default export. Write: export default ${EXAMPLES[kind]}`);
}

// Node applies a source map only to a module that came from a file. Its folder is private, and lasts only a moment.
export async function importCode(code: string): Promise<{ default?: { default?: unknown } }> {
  process.setSourceMapsEnabled(true);
  const folder = mkdtempSync(join(tmpdir(), "turnlog-"));
  try {
    const file = join(folder, "module.mjs");
    writeFileSync(file, code);
    return await import(pathToFileURL(file).href);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

export function cannotLoad(kind: Kind, place: string, reason: string, cause?: unknown): InputError {
  return new InputError(`Cannot load the ${kind} ${place}: ${reason}`, { cause });
}

/** The innermost line of the user's files in an error's stack. */
function placeOf(error: unknown, { sourceMap }: Bundle): string | undefined {
  const files = sourceMap.payload.sources.filter((url) => url.startsWith("file:")).map((url) => fileURLToPath(url));
  for (const frame of error instanceof Error ? String(error.stack).split("\n") : []) {
    const file = files.find((path) => frame.includes(`${path}:`));
    if (file) return `${relative(".", file)}:${Number.parseInt(frame.split(`${file}:`)[1], 10)}`;
  }
}
