import { copy, counted, formatPath, InputError, isContainer, type Path, sameJson } from "@turnlog/base";
import type { Game } from "@turnlog/engine";
import { parsePath } from "@turnlog/record/internal";

const MAX_SETUPS = 1000;

/** The setups of `--vary FIELD=a,b`: the base with each value, and with several such flags, every combination. */
export function variedSetups(game: Game, base: unknown, flags: readonly string[]): unknown[] {
  const variations = flags.map(parseVariation);
  const count = variations.reduce((product, { values }) => product * values.length, 1);
  if (count > MAX_SETUPS)
    throw new InputError(`--vary gives ${counted(count, "setup")}, and the most is ${counted(MAX_SETUPS, "setup")}.`);
  let setups = [base];
  for (const [index, { path, values }] of variations.entries()) {
    if (variations.findIndex((other) => sameJson(other.path, path)) < index) {
      throw new InputError(`--vary names ${formatPath(path)} twice. List all its values at once.`);
    }
    setups = setups.flatMap((setup = {}) =>
      values.map((value) => withValue(withParent(game, setup, path), path, value)),
    );
  }
  return setups;
}

function parseVariation(text: string): { path: Path; values: unknown[] } {
  const [, field, list] = /^([^=]+)=(.+)$/s.exec(text) ?? [];
  if (!list)
    throw new InputError(`--vary takes a field of the setup and its values, as in players=2,3,4, not "${text}".`);
  const whole = asJson(`[${list}]`);
  const values = Array.isArray(whole) ? whole : list.split(",").map((word) => asJson(word.trim()));
  if (values.some((value, index) => values.findIndex((other) => sameJson(other, value)) < index)) {
    throw new InputError(`--vary ${text} has a value twice.`);
  }
  return { path: parsePath(field), values };
}

/** A word that is not JSON stands for itself, so that text needs no quotes. */
function asJson(word: string): unknown {
  try {
    return JSON.parse(word);
  } catch {
    return word;
  }
}

/** A field within one that the setup leaves to its default changes that default, and does not replace it. */
function withParent(game: Game, setup: unknown, [name, ...within]: Path): unknown {
  if (within.length === 0 || !isContainer(setup) || setup[name] !== undefined) return setup;
  const parsed = game.schemas.setup.safeParse(setup).data;
  return isContainer(parsed) && parsed[name] !== undefined ? { ...setup, [name]: copy(parsed[name]) } : setup;
}

function withValue(whole: unknown, [key, ...rest]: Path, value: unknown): unknown {
  if (key === undefined) return value;
  const part = withValue(isContainer(whole) && Object.hasOwn(whole, key) ? whole[key] : undefined, rest, value);
  if (!Array.isArray(whole)) return { ...(isContainer(whole) ? whole : {}), [key]: part };
  if (typeof key === "number" && key < whole.length) return whole.with(key, part);
  throw new InputError(`--vary names the item ${key} of a list that has ${counted(whole.length, "item")}.`);
}
