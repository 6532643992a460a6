import { createHmac, hash, randomBytes } from "node:crypto";
import type { Settings } from "./commit.ts";

const TOKEN_BYTES = 24;

export function randomToken(): string {
  return randomBytes(TOKEN_BYTES).toString("hex");
}

/** A token that can be given again to whoever holds `secret`, though the server keeps only the hashes of both. */
export function derivedToken(secret: string, purpose: string): string {
  // The secret is the message: HMAC would replace a long key with its SHA-256, which is just what is stored.
  return createHmac("sha256", purpose).update(secret).digest().toString("hex", 0, TOKEN_BYTES);
}

/** The token that the holder of a seat's may pass on to spectators. */
export function spectatorTokenOf(seatToken: string): string {
  return derivedToken(seatToken, "spectator");
}

/** What a match must keep of a seat's token. */
export function grantSeat(token: string, seat: number): Settings["tokens"] {
  return { [hashOf(token)]: seat, [hashOf(spectatorTokenOf(token))]: "spectator" };
}

/** Only hashes are kept and compared, so neither the store nor the time that a lookup takes tells of a token. */
export function hashOf(token: string): string {
  return hash("sha256", token);
}
