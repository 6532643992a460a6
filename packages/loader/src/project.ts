import { existsSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { describeProblem, InputError, isContainer, messageOf, validate } from "@turnlog/base";
import { readText } from "@turnlog/base/node";
import { z } from "@turnlog/engine";

const MAX_MANIFEST_BYTES = 2 ** 24;
const Settings = z.strictObject({ games: z.array(z.string()).default([]) });

/** The paths under `"turnlog": { "games": […] }` in the nearest package.json. */
export function projectGamePaths(): string[] {
  const file = nearestFile(process.cwd(), "package.json");
  if (file === undefined) return [];
  const manifest = parseManifest(file);
  if (!isContainer(manifest) || manifest.turnlog === undefined) return [];
  const settings = validate(Settings, manifest.turnlog);
  if (!settings.ok) throw new InputError(`${file}: under "turnlog": ${describeProblem(settings.problem)}`);
  return settings.value.games.map((path) => relative(".", resolve(dirname(file), path)));
}

/** The file of that name in a folder, or else in the nearest one above it. */
export function nearestFile(folder: string, name: string): string | undefined {
  const file = join(folder, name);
  if (existsSync(file)) return file;
  return dirname(folder) === folder ? undefined : nearestFile(dirname(folder), name);
}

function parseManifest(file: string): unknown {
  const text = readText(file, MAX_MANIFEST_BYTES).toString();
  try {
    return JSON.parse(text);
  } catch (error) {
    // Another project's broken manifest, somewhere above, is no reason to stop.
    if (!text.includes('"turnlog"')) return undefined;
    throw new InputError(`${file} is not JSON: ${messageOf(error)}`);
  }
}
