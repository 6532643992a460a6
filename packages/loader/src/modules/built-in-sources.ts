import { existsSync, readFileSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import type { Plugin } from "esbuild";

/** Where the built-in games were compiled to, and where their TypeScript was, which an installed package leaves out. */
const BUILT = fileURLToPath(new URL("../../../games/src", import.meta.url));
const SOURCES = join(BUILT, "../../../../packages/games/src");

/** The file that defines a built-in game. Only `builtInSources` can read it. */
export function builtInEntry(name: string): string {
  return join(SOURCES, name, "index.ts");
}

/** Compiles the built-in games into a bundle, from the TypeScript that their source maps hold. */
export function builtInSources(transform: (source: string, file: string) => string): Plugin {
  const isBuiltIn = (path: string): boolean => path.startsWith(SOURCES + sep);
  return {
    name: "built-in sources",
    setup(build) {
      build.onResolve({ filter: /./ }, ({ path, importer, kind }) => {
        if (path === "turnlog/games") return { path: join(SOURCES, "index.ts") };
        if (kind === "entry-point") return isBuiltIn(path) ? { path } : undefined;
        if (!isBuiltIn(importer)) return undefined;
        if (path.startsWith(".")) return { path: resolve(dirname(importer), path) };
        return { path: import.meta.resolve(path.replace(/^@turnlog(\/engine)?/, "turnlog")), external: true };
      });
      build.onLoad({ filter: /\.ts$/ }, ({ path }) => {
        if (!isBuiltIn(path)) return undefined;
        const map = join(BUILT, relative(SOURCES, path)).replace(/\.ts$/, ".js.map");
        // A file of types alone is compiled to nothing.
        const source: string = existsSync(map) ? JSON.parse(readFileSync(map, "utf8")).sourcesContent[0] : "";
        return { loader: "ts", contents: transform(source, path) };
      });
    },
  };
}
