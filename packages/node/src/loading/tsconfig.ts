import { basename, dirname, join, resolve } from "node:path";
import type { TsConfigResult } from "get-tsconfig";
import type { JitiOptions } from "jiti";
import { messageOf } from "#engine";
import { nearestFile } from "../project.ts";
import { warnOnce } from "./warning.ts";

const NAME = "tsconfig.json";

/** What a project's tsconfig changes in how its files run. */
export interface CompilerSettings extends Pick<JitiOptions, "tsconfigPaths" | "alias"> {
  readonly experimentalDecorators?: boolean;
}

/** The settings of the nearest tsconfig.json, or of the one among its `references` that includes the file. */
export async function compilerSettingsFor(file: string): Promise<CompilerSettings> {
  const nearest = nearestFile(dirname(file), NAME);
  if (nearest === undefined) return {};
  const { parseTsconfig, createFilesMatcher, createPathsMatcher } = await import("get-tsconfig");
  const read = (path: string): TsConfigResult => ({ path, config: parseTsconfig(path) });
  try {
    const root = read(nearest);
    const referred = (root.config.references ?? []).map(({ path }) =>
      read(resolve(dirname(nearest), path.endsWith(".json") ? path : join(path, NAME))),
    );
    const tsconfig = [root, ...referred].find((candidate) => createFilesMatcher(candidate)(file)) ?? root;
    const { paths = {}, experimentalDecorators } = tsconfig.config.compilerOptions ?? {};
    const targetsOf = createPathsMatcher(tsconfig);
    if (!targetsOf) return { experimentalDecorators };
    // jiti reads a tsconfig only by its usual name, and would let its paths lead away from the running turnlog.
    const names = Object.keys(paths).filter((name) => !/^turnlog(\/|$)/.test(name));
    if (basename(tsconfig.path) === NAME && names.length === Object.keys(paths).length) {
      return { experimentalDecorators, tsconfigPaths: tsconfig.path };
    }
    const aliasOf = (name: string): string[] => [name, targetsOf(name)[0]].map((path) => path.replace(/\/\*$/, ""));
    return { experimentalDecorators, alias: Object.fromEntries(names.map(aliasOf)) };
  } catch (error) {
    warnOnce(`${nearest} is ignored, because it cannot be read: ${messageOf(error)}`);
    return {};
  }
}
