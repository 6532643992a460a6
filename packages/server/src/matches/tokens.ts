import { hash, randomBytes } from "node:crypto";

const TOKEN_BYTES = 24;

/** A match's bearer tokens, or their hashes. */
export interface Tokens {
  readonly host: string;
  readonly seats: readonly string[];
  /** A match in an older folder has none. */
  readonly spectator?: string;
}

/** Who a caller is to a match. */
export type Role = "host" | "spectator" | number;

/** The hashes of a match that has no tokens. No token fits them. */
export const NO_TOKENS: Tokens = { host: "", seats: [] };

export function issueTokens(players: number): Required<Tokens> {
  const token = (): string => randomBytes(TOKEN_BYTES).toString("hex");
  return { host: token(), seats: Array.from({ length: players }, token), spectator: token() };
}

export function hashTokens({ host, seats, spectator }: Required<Tokens>): Tokens {
  return { host: hashOf(host), seats: seats.map(hashOf), spectator: hashOf(spectator) };
}

/** Whose token it is. Only hashes are compared, so the time that this takes tells nothing of a token. */
export function roleOf(token: string, hashes: Tokens): Role | undefined {
  const hashed = hashOf(token);
  if (hashed === hashes.host) return "host";
  if (hashed === hashes.spectator) return "spectator";
  const seat = hashes.seats.indexOf(hashed);
  return seat >= 0 ? seat : undefined;
}

/** Whether any of a match's tokens is among those that were hashed. */
export function hasAnyOf(hashed: ReadonlySet<string>, { host, seats, spectator = "" }: Tokens): boolean {
  return [host, spectator, ...seats].some((one) => hashed.has(one));
}

export function hashOf(token: string): string {
  return hash("sha256", token);
}
