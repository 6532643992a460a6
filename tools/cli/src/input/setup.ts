import { existsSync } from "node:fs";
import { InputError } from "turnlog";
import { nameOf, parseLooseJson, readLooseJson } from "./loose-json.ts";

const MAX_SETUP_BYTES = 4 * 2 ** 20;

/** The value of `--setup`, which is inline JSON or a file. */
export function readSetup(flagValue: string | undefined): unknown {
  if (flagValue === undefined) return undefined;
  const name = setupName(flagValue);
  const values = isInline(flagValue) ? parseLooseJson(flagValue, name) : readLooseJson(flagValue, MAX_SETUP_BYTES);
  if (values.length === 0) throw new InputError(`${name} is empty. A setup is one JSON object, such as {}.`);
  if (values.length > 1)
    throw new InputError(`${name}, line ${values[1].line}: a setup is one JSON object, and this is a second.`);
  return values[0].value;
}

/** What to call the value of `--setup` in a message. */
export function setupName(flagValue: string): string {
  return isInline(flagValue) ? "--setup" : nameOf(flagValue);
}

function isInline(flagValue: string): boolean {
  return /^\s*([{[]|\/[/*])/.test(flagValue) && !existsSync(flagValue);
}
