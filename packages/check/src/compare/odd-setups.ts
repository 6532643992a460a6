import fc from "fast-check";
import type { Game, Random } from "turnlog";
import { copy, isContainer } from "#engine";
import { arbitraryOf } from "../generate/schema.ts";
import { MAX_FAST_CHECK_SEED } from "../runner.ts";

const STOCK_SIZE = 200;
const NUDGES = [-1, 1, -1, 1, -2, 2];

/** Setups at and just beyond the edges of what some versions of a game allow. Many are invalid. */
export class OddSetups {
  readonly #games: readonly Game[];
  readonly #stock: readonly unknown[];

  constructor(games: readonly Game[], random: Random) {
    const sampling = { seed: random.int(0, MAX_FAST_CHECK_SEED), numRuns: STOCK_SIZE, unbiased: true };
    this.#games = games;
    this.#stock = games.flatMap(({ schemas }) => fc.sample(arbitraryOf(schemas.setup, "command"), sampling));
  }

  /** One from a schema, or `usual` with one thing changed, so that no other fault hides what that change does. */
  next(usual: unknown, random: Random): unknown {
    const made = random.pick(this.#stock);
    const whole = random.pick(this.#games).schemas.setup.safeParse(usual ?? {}).data ?? usual;
    const base = random.pick([usual, whole, whole, {}]);
    if (!isContainer(base) || !isContainer(made) || random.float() < 0.2) return made;
    const keys = Object.keys(made);
    const key = keys.length > 0 && random.float() < 0.6 ? random.pick(keys) : undefined;
    const mixed = key === undefined ? base : { ...base, [key]: made[key] };
    return key !== undefined && random.float() < 0.6 ? mixed : nudged(mixed, random);
  }
}

/** A copy with one number a little higher or lower, or one list an item longer or shorter. */
function nudged(value: unknown, random: Random): unknown {
  if (typeof value === "number") return value + random.pick(NUDGES);
  if (typeof value === "boolean") return !value;
  if (!isContainer(value) || Object.keys(value).length === 0) return value;
  if (!Array.isArray(value)) {
    const key = random.pick(Object.keys(value));
    return { ...value, [key]: nudged(value[key], random) };
  }
  const index = random.int(0, value.length - 1);
  const changed = value.with(index, nudged(value[index], random));
  return random.pick([changed, changed, value.toSpliced(index, 1), [...value, copy(value[index])]]);
}

/** Whether a setup has a number so large that starting from it could fill the memory. */
export function isHuge(setup: unknown): boolean {
  return typeof setup === "number"
    ? Math.abs(setup) > 100_000
    : isContainer(setup) && Object.values(setup).some(isHuge);
}
