import { isBuiltin } from "node:module";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { ImportKind, OnResolveResult, Plugin } from "esbuild";

const OWN_NAME = /^turnlog($|\/)/;
const ZOD = /^zod($|\/)/;
const INSTALLED_SCRIPT = /[\\/]node_modules[\\/].*\.[cm]?js$/;

/**
 * Leaves installed libraries out of a bundle, for Node to load. "turnlog" is always the copy that is running, and "zod"
 * is turnlog's if the project has none, so a game needs nothing installed beside it.
 */
export const externalLibraries: Plugin = {
  name: "libraries",
  setup(build) {
    build.onResolve({ filter: /^[^./]/ }, async ({ path, kind, importer, resolveDir, pluginData: isNested }) => {
      if (isNested || kind === "entry-point" || isBuiltin(path)) return undefined;
      if (OWN_NAME.test(path)) return external(import.meta.resolve(path), kind);
      const found = await build.resolve(path, { kind, importer, resolveDir, pluginData: true });
      if (INSTALLED_SCRIPT.test(found.path)) return external(pathToFileURL(found.path).href, kind);
      return found.errors.length > 0 && ZOD.test(path) ? external(import.meta.resolve(path), kind) : undefined;
    });
  },
};

function external(url: string, kind: ImportKind): OnResolveResult {
  return { path: kind === "require-call" ? fileURLToPath(url) : url, external: true };
}
