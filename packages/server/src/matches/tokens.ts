import { createHash, randomBytes } from "node:crypto";

const TOKEN_BYTES = 24;

/** A match's bearer tokens, or their hashes. */
export interface Tokens {
  readonly host: string;
  readonly seats: readonly string[];
}

/** Who a caller is to a match. */
export type Role = "host" | number;

/** The hashes of a match that has no tokens. No token fits them. */
export const NO_TOKENS: Tokens = { host: "", seats: [] };

export function issueTokens(players: number): Tokens {
  const token = (): string => randomBytes(TOKEN_BYTES).toString("hex");
  return { host: token(), seats: Array.from({ length: players }, token) };
}

export function hashTokens({ host, seats }: Tokens): Tokens {
  return { host: hashOf(host), seats: seats.map(hashOf) };
}

/** Whose token it is. Only hashes are compared, so the time that this takes tells nothing of a token. */
export function roleOf(token: string, hashes: Tokens): Role | undefined {
  const hash = hashOf(token);
  if (hash === hashes.host) return "host";
  const seat = hashes.seats.indexOf(hash);
  return seat >= 0 ? seat : undefined;
}

function hashOf(token: string): string {
  return createHash("sha256").update(token).digest("hex");
}
