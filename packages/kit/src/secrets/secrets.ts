import { schemasWithin, typesOfVariant, variantsOf } from "@turnlog/base";
import { DefinitionError, type Game, type Tagged, z } from "@turnlog/engine";
import { distinct } from "../multiset.ts";
import type { Schemas } from "../schemas.ts";
import type { Pools } from "./deal.ts";
import { compileMarks, type Marked } from "./mapper.ts";
import { markOf, type Secret } from "./marks.ts";
import { isPublic, type Leaf, mask } from "./walk.ts";

/** Where a game's secrets are. */
export interface Secrets {
  readonly state: Marked;
  /** By the event's type. */
  readonly events: ReadonlyMap<string, Marked>;
}

/** Finds every mark. Throws a `DefinitionError` for a secret that is bare or has no pool. */
export function findSecrets(schemas: Schemas, pools: Pools): Secrets {
  const find = (known: readonly Secret<unknown>[]): Secrets => ({
    state: compileMarks(schemas.state, "state", known),
    events: new Map([...schemas.events].map(([type, schema]) => [type, compileMarks(schema, `event(${type})`, known)])),
  });
  // Only its marks tell of a secret that has no pool, so they are found first, and its bare uses after.
  const { state, events } = find([]);
  const leaves = [state, ...events.values()].flatMap((marked) => marked.leaves);
  const secrets = find([...pools.keys(), ...leaves.flatMap(({ sight }) => ("of" in sight ? [sight.of] : []))]);
  for (const { sight, path } of state.leaves) {
    if (sight.kind !== "hidden" || pools.has(sight.of)) continue;
    throw new DefinitionError(`${path} is hidden, so its secret needs a pool: g.pool(card, { contents: () => DECK }).`);
  }
  for (const leaf of state.leaves) assertHeldSomewhere(leaf, state.leaves, pools);
  return secrets;
}

function assertHeldSomewhere({ sight, path, hasOwner, viewers }: Leaf, leaves: readonly Leaf[], pools: Pools): void {
  if (sight.kind !== "held") return;
  const fault = (trouble: string) => new DefinitionError(`${path} is held in "${sight.zone}", but ${trouble}.`);
  const places = leaves.filter(({ sight: other }) => other.kind === "hidden" && other.of === sight.of);
  const place = places.find(({ zone }) => zone === sight.zone);
  if (!place) throw fault(`that secret is hidden only in ${JSON.stringify(distinct(places.map(({ zone }) => zone)))}`);
  if (place.hasOwner && !hasOwner && viewers.length === 0)
    throw fault(`it is not said by whom. Name a field that holds the seat: heldIn("${sight.zone}", "seller")`);
  if (!pools.get(sight.of)?.contents) throw fault("its pool has no contents to deal it from. Use .named");
}

export function maskEvent({ events }: Secrets, event: Tagged, viewer: number | "public" | "all"): Tagged {
  const map = events.get(event.type)?.map;
  return map ? mask(map, event, viewer) : event;
}

/** What the marks reveal on purpose: the fields that show a secret to all, and that their events happen. */
export function revealedByMarks({ events }: Schemas): string[] {
  // What `flow.pending` shows, the view keeps.
  const own = [...events].filter(([type]) => type !== "flow.pending");
  return own.flatMap(([type, schema]) => {
    const fields = showingFields(schema);
    return fields.length === 0 ? [] : ["type", ...fields].map((field) => `${type}.${field}`);
  });
}

/** Whether a field of a game's event shows a secret to all, by an `.open`, `.named` or `.heldIn` mark. */
export function showsSecret(game: Game, type: string, field: string): boolean {
  const schema = variantsOf(game.schemas.event).find((variant) => typesOfVariant(variant)?.has(type));
  return schema instanceof z.ZodObject && showingFields(schema).includes(field);
}

function showingFields({ shape }: z.ZodObject): string[] {
  return Object.keys(shape).filter((key) => [...schemasWithin(shape[key])].some((inner) => isPublic(markOf(inner))));
}
