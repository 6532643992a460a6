import { statSync } from "node:fs";
import { SourceMap } from "node:module";
import { dirname, extname, relative, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { readText } from "@turnlog/base/node";
import { type BuildFailure, build, type Loader, type Plugin } from "esbuild";
import { builtInSources } from "./built-in-sources.ts";
import { externalLibraries } from "./libraries.ts";
import { tsconfigFor } from "./tsconfig.ts";

const MAX_SOURCE_BYTES = 64 * 2 ** 20;
const LOADERS: Readonly<Record<string, Loader>> = { ts: "ts", tsx: "tsx", js: "js", jsx: "jsx", json: "json" };

// In a bundle these would tell of the bundle. They are replaced by fields of `HERE`, which each file imports for itself.
const HERE = "__turnlogHere";
const PLACES = {
  "import.meta.url": `${HERE}.url`,
  "import.meta.filename": `${HERE}.filename`,
  "import.meta.dirname": `${HERE}.dirname`,
  __filename: `${HERE}.filename`,
  __dirname: `${HERE}.dirname`,
};

/** Changes a source file before it is compiled. To keep lines and columns true, it may end with an inline source map. */
export type SourceTransform = (source: string, file: string) => string;

/** A user's file and all of the user's files that it imports, as one ES module. */
export interface Bundle {
  /** What V8 calls the script. */
  readonly url: string;
  readonly code: string;
  /** Its sources are the `file:` URLs of the user's files. */
  readonly sourceMap: SourceMap;
  /** Whether none of those files has changed since. */
  isCurrent(): boolean;
}

/** A file that does not compile. */
export class CompileError extends Error {
  constructor(
    message: string,
    /** The file and line at fault, if known. */
    readonly place: string | undefined,
  ) {
    super(message);
  }
}

/** Compiles in memory, and keeps no cache on disk. With a `transform`, the built-in games count as the user's files. */
export async function bundle(file: string, transform?: SourceTransform): Promise<Bundle> {
  const versions = new Map<string, string>();
  const folder = dirname(file);
  const read = (path: string): string => {
    versions.set(path, versionOf(path));
    const source = readText(path, MAX_SOURCE_BYTES).toString();
    return transform?.(source, path) ?? source;
  };
  const { outputFiles } = await build({
    entryPoints: [file],
    absWorkingDir: folder,
    outfile: "bundle.js",
    write: false,
    bundle: true,
    format: "esm",
    platform: "node",
    target: `node${process.versions.node}`,
    // As in Node, a library's "module" field and condition do not count.
    mainFields: ["main"],
    conditions: [],
    ignoreAnnotations: true,
    treeShaking: false,
    sourcemap: "external",
    banner: { js: `const require = process.getBuiltinModule("module").createRequire(${JSON.stringify(file)});` },
    define: PLACES,
    plugins: [...(transform ? [builtInSources(transform)] : []), sourceFiles(read), externalLibraries],
    logLevel: "silent",
    ...tsconfigFor(file),
  }).catch((failure) => {
    throw compileError(failure, folder);
  });

  const [map, script] = outputFiles;
  const payload = JSON.parse(map.text);
  payload.sources = payload.sources.map((source: string) => new URL(source, pathToFileURL(file)).href);
  // What counts the lines that run in a game knows its script by this name, and must not count a changed copy.
  const url = `turnlog${transform ? "-copy" : ""}://${pathToFileURL(file).pathname}`;
  const inlined = Buffer.from(JSON.stringify(payload)).toString("base64");
  return {
    url,
    code: `${script.text}//# sourceURL=${url}\n//# sourceMappingURL=data:application/json;base64,${inlined}\n`,
    sourceMap: new SourceMap(payload),
    isCurrent: () => [...versions].every(([path, version]) => versionOf(path) === version),
  };
}

function versionOf(file: string): string {
  const stats = statSync(file, { throwIfNoEntry: false });
  return [stats?.ino, stats?.size, stats?.ctimeMs].join();
}

function sourceFiles(read: (file: string) => string): Plugin {
  return {
    name: "sources",
    setup(build) {
      build.onLoad({ filter: /\.([cm]?[jt]sx?|json)$/i, namespace: "file" }, ({ path }) => {
        const source = read(path);
        const loader =
          LOADERS[
            extname(path)
              .toLowerCase()
              .replace(/^\.[cm]?/, "")
          ];
        const asksWhere = loader !== "json" && Object.keys(PLACES).some((name) => source.includes(name));
        return { loader, contents: asksWhere ? `${source}\nimport ${HERE} from "${HERE}";` : source };
      });
      build.onResolve({ filter: new RegExp(`^${HERE}$`) }, ({ importer }) => ({ path: importer, namespace: HERE }));
      build.onLoad({ filter: /./, namespace: HERE }, ({ path }) => ({
        loader: "json",
        contents: JSON.stringify({ url: pathToFileURL(path), filename: path, dirname: dirname(path) }),
      }));
    },
  };
}

function compileError(failure: Partial<BuildFailure>, folder: string): unknown {
  if (!failure.errors?.length) return failure;
  const [{ text, location, pluginName }] = failure.errors;
  const isSyntax = !pluginName && !/^(Could not resolve|No matching export|No loader)/.test(text);
  const place =
    location && !pluginName ? `${relative(".", resolve(folder, location.file))}:${location.line}` : undefined;
  return new CompileError(isSyntax ? `syntax error: ${text}` : text, place);
}
