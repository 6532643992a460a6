import { existsSync } from "node:fs";
import { InputError } from "@turnlog/base";
import { type Game, SetupError, startMatch } from "@turnlog/engine";
import { type Located, nameOf, parseLooseJson, readLooseJson } from "./loose-json.ts";

const MAX_SETUP_BYTES = 4 * 2 ** 20;

/** A setup that no game has tried yet. */
interface WrittenSetup {
  readonly value: unknown;
  /** Throws an error on. One that finds fault with a setup from a file then names the line. */
  rethrow(error: unknown): never;
}

/** The value of `--setup`, which is inline JSON or a file. */
export function readSetup(flagValue: string | undefined): WrittenSetup {
  const written = flagValue === undefined ? undefined : locateSetup(flagValue);
  return {
    value: written?.value,
    rethrow(error) {
      if (!(error instanceof SetupError) || !written || flagValue === undefined || isInline(flagValue)) throw error;
      const { line } = error.path.reduce<Located>((value, key) => value.parts?.get(key) ?? value, written);
      throw new InputError(`${nameOf(flagValue)}, line ${line}: ${error.message}`);
    },
  };
}

/** The value of `--setup`, tried on its game, and how many seats it has. */
export function loadSetup(game: Game, flagValue: string | undefined): { setup: unknown; players: number } {
  const { value: setup, rethrow } = readSetup(flagValue);
  try {
    return { setup, players: startMatch(game, { seed: "", setup }).players };
  } catch (error) {
    return rethrow(error);
  }
}

function locateSetup(flagValue: string): Located {
  const name = isInline(flagValue) ? "--setup" : nameOf(flagValue);
  const [setup, second] = isInline(flagValue)
    ? parseLooseJson(flagValue, name)
    : readLooseJson(flagValue, MAX_SETUP_BYTES);
  if (!setup) throw new InputError(`${name} is empty. A setup is one JSON object, such as {}.`);
  if (second) throw new InputError(`${name}, line ${second.line}: a setup is one JSON object, and this is a second.`);
  return setup;
}

function isInline(flagValue: string): boolean {
  return /^\s*([{[]|\/[/*])/.test(flagValue) && !existsSync(flagValue);
}
