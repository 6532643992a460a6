import { dirname, join, resolve } from "node:path";
import { isMainThread } from "node:worker_threads";
import { messageOf, printable } from "@turnlog/base";
import type { BuildOptions } from "esbuild";
import { createFilesMatcher, parseTsconfig, type TsConfigResult } from "get-tsconfig";
import { nearestFile } from "../project.ts";

const NAME = "tsconfig.json";

/**
 * Tells esbuild which tsconfig to use: the nearest, or the one among its `references` that includes the file. esbuild
 * does not follow references, and Vite's templates keep their `paths` behind one.
 */
export function tsconfigFor(file: string): Pick<BuildOptions, "tsconfig" | "tsconfigRaw"> {
  const nearest = nearestFile(dirname(file), NAME);
  if (nearest === undefined) return {};
  const read = (path: string): TsConfigResult => ({ path, config: parseTsconfig(path) });
  try {
    const root = read(nearest);
    const referred = (root.config.references ?? []).map(({ path }) =>
      read(resolve(dirname(nearest), path.endsWith(".json") ? path : join(path, NAME))),
    );
    return { tsconfig: ([root, ...referred].find((candidate) => createFilesMatcher(candidate)(file)) ?? root).path };
  } catch (error) {
    const warning = `${nearest} is ignored, because it cannot be read: ${messageOf(error)}`;
    if (isMainThread) console.error(`warning: ${printable(warning)}`);
    return { tsconfigRaw: {} };
  }
}
