import { createRequire } from "node:module";
import { warnOnce } from "./warning.ts";

/** Warns if the "zod" that a user's file would get from its own project is older than the one that it is given. */
export function warnOfOlderZod(file: string): void {
  let version: string;
  try {
    version = createRequire(file)("zod/package.json").version;
  } catch {
    return;
  }
  if (Number.parseInt(version, 10) >= 4) return;
  warnOnce(
    `this project has zod ${version}, but turnlog needs zod 4, and gives that to the files that import "zod". ` +
      'Import z from "turnlog" or "zod/v4", so that your tests and your editor use the same.',
  );
}
