import type { Admission } from "@turnlog/client";

const MOST_MATCHES = 100;

/** A text that nobody can guess. `crypto.randomUUID` is missing from a page served over plain HTTP. */
function randomText(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

let key: string | undefined;

/** The secret by which the server knows this browser again: as a match's creator, or as who took a seat. */
export function browserKey(): string {
  key ??= read("key") ?? randomText();
  write("key", key);
  return key;
}

/** The matches that this browser has been in, the latest first. */
export function myMatches(): Admission[] {
  try {
    return JSON.parse(read("matches") ?? "[]").filter((entry: Admission) => Array.isArray(entry.tokens));
  } catch {
    return [];
  }
}

/** A link that is merely watched must not take the place of a seat in the same match. */
export function remember(admission: Admission, isSeated: boolean): void {
  const all = myMatches();
  const others = all.filter(({ match }) => match !== admission.match);
  if (isSeated || others.length === all.length)
    write("matches", JSON.stringify([admission, ...others].slice(0, MOST_MATCHES)));
}

export function forget(match: string): void {
  write("matches", JSON.stringify(myMatches().filter((admission) => admission.match !== match)));
}

// A browser may refuse storage altogether. A match can still be played then, since its address holds the seat.

function read(name: string): string | undefined {
  try {
    return localStorage.getItem(`turnlog.${name}`) ?? undefined;
  } catch {
    return undefined;
  }
}

function write(name: string, value: string): void {
  try {
    localStorage.setItem(`turnlog.${name}`, value);
  } catch {}
}
