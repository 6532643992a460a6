import type { Game } from "turnlog";
import { isContainer } from "#engine";

/** A name may come from a record, so it must never be a path. */
const FOLDER_NAME = /^[a-z]+(-[a-z]+)*$/;

export async function allBuiltInGames(): Promise<readonly Game[]> {
  return (await import("turnlog/games")).builtInGames;
}

/** The built-in game of a name. Each has a folder of that name, and loading only that makes a command start sooner. */
export async function builtInGame(name: string): Promise<Game | undefined> {
  const isIt = (value: unknown): value is Game => isContainer(value) && value.name === name && "rulesVersion" in value;
  const exports = FOLDER_NAME.test(name) ? await import(`#games/${name}`).catch(() => ({})) : {};
  return Object.values(exports).find(isIt) ?? (await allBuiltInGames()).find(isIt);
}
