import { isContainer } from "@turnlog/base";
import { type Game, hasSecrets } from "@turnlog/engine";
import { addPath, emptySecretTally, fieldOf, type PathCounts, type SecretTally } from "./tally.ts";

/** A part of the state that a seat cannot tell. */
export interface Secret {
  /** `[*]` is any item of a list, and `.*` any id. In a list by seat, `[own]` is the seat's and `[other]` is anyone else's. */
  readonly path: string;
  /** In what share of the worlds that looked the same to a seat it differed, from 0 to 1. */
  readonly share: number;
}

/** How well secrecy could be checked. */
export interface Secrecy {
  /** Without `imagine` it is only `"partly"`. It is `"no"` if no two worlds were found that look the same. */
  readonly checked: "yes" | "partly" | "no";
  /** Why it is not `"yes"`. */
  readonly note?: string;
  /** The parts of the state that never differed between such worlds, and so are known to the seat. */
  readonly visible: readonly string[];
  /** The game's `reveals`: what these tell is not checked. */
  readonly reveals: readonly string[];
}

/** So many twins must have missed the truth before it says anything that they all missed it in the same way. */
const ENOUGH_TWINS = 20;
const ANY_INDEX = /\[(own|other|\*)\]/g;
const PART = /\["(?:[^"\\]|\\.)*"\]|\[[^\]]*\]|\.?[^.[]+/g;

/** Who can see what. A game that hides nothing has no `secrecy`. */
export function reportSecrets(
  game: Game,
  tally: SecretTally,
  found: { readonly leak: boolean; readonly failure: boolean },
): { secrets: Secret[]; secrecy?: Secrecy } {
  if (!hasSecrets(game)) return { secrets: [] };
  const paths = mergedPaths(tally);
  const secrets = [...paths]
    .filter(([, { differs }]) => differs > 0)
    .map(([path, { differs }]) => ({ path, share: Math.min(1, Math.ceil((100 * differs) / tally.twins) / 100) }))
    .sort((left, right) => right.share - left.share || (left.path < right.path ? -1 : 1));
  const reveals = game.reveals ?? [];
  const lack = game.imagine ? "imagine always gave the true state" : "the game has no imagine";
  if (secrets.length === 0 && found.failure && game.imagine) {
    const note = "Secrecy could not be checked in full: the check failed before it had met a secret.";
    return { secrets, secrecy: { checked: "partly", note, visible: [], reveals } };
  }
  if (secrets.length === 0 && !found.leak) {
    const note = `Secrecy could not be checked: ${lack}, and no two worlds were found that look the same to a seat.`;
    return { secrets, secrecy: { checked: "no", note, visible: [], reveals } };
  }
  if (!game.imagine || !tally.sample || secrets.length === 0) {
    const note = `Secrecy could not be checked in full: ${lack}, so only worlds that are close to a played match were compared.`;
    return { secrets, secrecy: { checked: "partly", note, visible: [], reveals } };
  }
  const visible = visibleParts(tally.sample, "", [...paths.keys()]);
  return { secrets, secrecy: { checked: "yes", visible, reveals } };
}

/** What is wrong with the variety of imagined states, if anything. */
export function whyTooLittleVariety(tally: SecretTally): string | undefined {
  const paths = [...mergedPaths(tally)];
  const noneVaries = paths.every(([, { varies }]) => varies === 0);
  // Beside parts that vary, a part that does not may be a blank memory or a list whose order does not matter.
  const fixed = paths.filter(
    ([, { differs, guessed, varies }]) => varies === 0 && (noneVaries ? differs : guessed) >= ENOUGH_TWINS,
  );
  if (fixed.length === 0) return undefined;
  const names = fixed.map(([path]) => path).join(", ");
  return `From one view, imagine always makes the same ${names}, though the truth is often another. A search will take that guess for a fact.`;
}

/** The counts by path, once it is known which lists only happened to be as long as there are seats, and which keys are ids. */
function mergedPaths({ paths }: SecretTally): Map<string, PathCounts> {
  const listAt = (path: string, at: number): string => path.slice(0, at).replace(ANY_INDEX, "[]");
  const plainLists = new Set(
    [...paths.keys()].flatMap((path) => Array.from(path.matchAll(/\[\*\]/g), ({ index }) => listAt(path, index))),
  );
  const keyedById = new Set(
    [...paths.keys()].flatMap((path) => Array.from(path.matchAll(/\.\*/g), ({ index }) => listAt(path, index))),
  );
  const withoutIds = (path: string): string =>
    (path.match(PART) ?? []).reduce(
      (start, part) => start + (keyedById.has(listAt(start, start.length)) ? ".*" : part),
      "",
    );
  const merged = emptySecretTally();
  for (const [named, counts] of paths) {
    const path = withoutIds(named);
    const plain = path.replace(ANY_INDEX, (index, _, at) => (plainLists.has(listAt(path, at)) ? "[*]" : index));
    addPath(merged, plain.replace(/(\[\*\])+$/, ""), counts);
  }
  return merged.paths;
}

/** The largest parts of a value that have no secret in them. */
function visibleParts(value: unknown, path: string, secrets: readonly string[]): string[] {
  const within = secrets.filter((secret) => secret.startsWith(path) && /^$|^[.[]/.test(secret.slice(path.length)));
  if (path !== "" && within.length === 0) return [path];
  if (within.includes(path) || !isContainer(value)) return [];
  if (within.some((secret) => secret.startsWith(`${path}.*`)))
    return visibleParts(Object.values(value)[0], `${path}.*`, secrets);
  if (!Array.isArray(value)) {
    return Object.entries(value).flatMap(([key, part]) =>
      visibleParts(part, path + fieldOf(key, path === ""), secrets),
    );
  }
  const indexes = within.some((secret) => secret.startsWith(`${path}[*]`)) ? ["[*]"] : ["[own]", "[other]"];
  return indexes.flatMap((index) => visibleParts(value[0], path + index, secrets));
}
