import { DefinitionError, type Tagged } from "turnlog";
import type { Schemas } from "../schemas.ts";
import type { Pools } from "./deal.ts";
import { compileMarks, type Marked } from "./mapper.ts";
import type { Secret } from "./marks.ts";
import { mask } from "./walk.ts";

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
  return secrets;
}

export function maskEvent({ events }: Secrets, event: Tagged, viewer: number | "public" | "all"): Tagged {
  const map = events.get(event.type)?.map;
  return map ? mask(map, event, viewer) : event;
}

/** The events that show a secret to all, on purpose. What `flow.pending` shows, the view keeps. */
export function revealingEvents({ events }: Secrets): string[] {
  const isPublic = ({ leaves }: Marked): boolean =>
    leaves.some(({ sight: { kind } }) => kind === "open" || kind === "named");
  return [...events].filter(([type, marked]) => type !== "flow.pending" && isPublic(marked)).map(([type]) => type);
}
