import { distinctBy, isContainer, jsonSchemaOf, leavesOf, type Path, type Subschema, withValueAt } from "@turnlog/base";
import type { Game, Random } from "@turnlog/engine";
import fc from "fast-check";
import { nearMissOf } from "../generate/near-miss.ts";
import { arbitraryOf } from "../generate/schema.ts";
import { MAX_FAST_CHECK_SEED } from "../runner.ts";

const STOCK_SIZE = 200;

/** A value at or just beyond a bound of the schema, and its place in a setup. */
type Edge = { readonly path: Path; readonly value: number };

/** Setups at and just beyond the edges of what some versions of a game allow. Many are invalid. */
export class OddSetups {
  readonly #games: readonly Game[];
  readonly #stock: readonly unknown[];
  readonly #edges: readonly Edge[];

  constructor(games: readonly Game[], random: Random) {
    const sampling = { seed: random.int(0, MAX_FAST_CHECK_SEED), numRuns: STOCK_SIZE, unbiased: true };
    this.#games = games;
    this.#stock = games.flatMap(({ schemas }) => fc.sample(arbitraryOf(schemas.setup, "command"), sampling));
    const edges = games.flatMap(({ schemas }) => edgesOf(jsonSchemaOf(schemas.setup), []));
    this.#edges = distinctBy(edges);
  }

  /** `usual` with one number at an edge. Counting `turn` up goes through all of them. */
  atEdge(usual: unknown, turn: number): unknown {
    const edge = this.#edges.at(turn % this.#edges.length);
    return edge ? withValueAt(usual, edge.path, edge.value) : usual;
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
    return key !== undefined && random.float() < 0.6 ? mixed : nearMissOf(mixed, random, (part) => part);
  }
}

function edgesOf(schema: Subschema, path: Path): Edge[] {
  if (typeof schema !== "object") return [];
  const { properties = {}, items, anyOf = [], oneOf = [] } = schema;
  const values = [schema.minimum, schema.maximum, schema.exclusiveMinimum, schema.exclusiveMaximum]
    .filter((bound) => typeof bound === "number")
    .filter((bound) => Math.abs(bound) < Number.MAX_SAFE_INTEGER)
    .flatMap((bound) => [bound - 1, bound, bound + 1]);
  return [
    ...values.map((value) => ({ path, value })),
    ...Object.entries(properties).flatMap(([key, part]) => edgesOf(part, [...path, key])),
    ...[items ?? []].flat().flatMap((item) => edgesOf(item, [...path, 0])),
    ...[...anyOf, ...oneOf].flatMap((option) => edgesOf(option, path)),
  ];
}

/** Whether a setup has a number so large that starting from it could fill the memory. */
export function isHuge(setup: unknown): boolean {
  return leavesOf(setup).some(({ value }) => typeof value === "number" && Math.abs(value) > 100_000);
}
