import { createHash } from "node:crypto";
import { canonicalJson } from "#engine";

const HASH_LENGTH = 16;

/** Every step whose number is a multiple of this carries a hash. */
export const HASH_INTERVAL = 64;

/** A digest of a state, whatever its key order. */
export function hashState(state: object): string {
  return createHash("sha256").update(canonicalJson(state)).digest("hex").slice(0, HASH_LENGTH);
}
