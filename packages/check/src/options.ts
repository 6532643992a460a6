import { InputError } from "@turnlog/base";

/** Throws unless each option that is given is a whole number from its least value. */
export function assertCounts(
  options: Readonly<Record<string, readonly [value: number | undefined, least: number]>>,
): void {
  for (const [name, [value, least]] of Object.entries(options)) {
    if (value === undefined || (Number.isSafeInteger(value) && value >= least)) continue;
    throw new InputError(`The option ${name} takes a whole number from ${least}, not ${value}.`);
  }
}
