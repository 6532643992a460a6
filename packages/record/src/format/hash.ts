import { canonicalJson, sha256 } from "@turnlog/base";

const HASH_LENGTH = 16;

/** Every step whose number is a multiple of this carries a hash. */
export const HASH_INTERVAL = 64;

/** A digest of a state, whatever its key order. */
export function hashState(state: object): string {
  return sha256().update(canonicalJson(state)).hex().slice(0, HASH_LENGTH);
}
