import { sameJson } from "@turnlog/base";
import type { Admission } from "@turnlog/client";
import { useEffect, useState } from "react";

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

/** A way into a match that this browser has used. */
interface Visit extends Admission {
  readonly isWatching?: boolean;
}

/** The matches that this browser has been in, the latest first. */
export function myMatches(): Visit[] {
  return readJson<Visit[]>("matches", []).filter((visit) => Array.isArray(visit?.tokens));
}

/** A seat's link may be its only copy, so no other link to the match takes its place. */
export function remember(visit: Visit): void {
  const isKept = (other: Visit): boolean =>
    other.match !== visit.match || (!other.isWatching && !sameJson(other.tokens, visit.tokens));
  const others = myMatches().filter(isKept);
  if (visit.isWatching && others.some(({ match }) => match === visit.match)) return;
  write("matches", JSON.stringify([visit, ...others].slice(0, MOST_MATCHES)));
}

export function forget({ match, tokens }: Admission): void {
  const others = myMatches().filter((visit) => !sameJson([visit.match, visit.tokens], [match, tokens]));
  write("matches", JSON.stringify(others));
}

/** As `useState`, but the value outlasts the component and the page, for as long as the tab is open. */
export function useDraft<Value extends object>(
  name: string,
  initial: Value,
): [Value, (change: Partial<Value>) => void] {
  const [value, setValue] = useState(() => ({ ...initial, ...readJson(name, initial, "sessionStorage") }));
  useEffect(() => write(name, JSON.stringify(value), "sessionStorage"), [name, value]);
  return [value, (change) => setValue((old) => ({ ...old, ...change }))];
}

// A browser may refuse storage altogether. A match can still be played then, since its address holds the seat.

type Area = "localStorage" | "sessionStorage";

function read(name: string, area: Area = "localStorage"): string | undefined {
  try {
    return window[area].getItem(`turnlog.${name}`) ?? undefined;
  } catch {
    return undefined;
  }
}

function readJson<Value>(name: string, otherwise: Value, area?: Area): Value {
  try {
    return JSON.parse(read(name, area) ?? "");
  } catch {
    return otherwise;
  }
}

function write(name: string, value: string, area: Area = "localStorage"): void {
  try {
    window[area].setItem(`turnlog.${name}`, value);
  } catch {}
}
