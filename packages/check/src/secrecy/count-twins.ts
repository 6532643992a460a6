import { changesBetween, isContainer, type Path, sameJson, valueAt } from "@turnlog/base";
import type { InspectionContext } from "../inspect/context.ts";
import { Violation } from "../laws/laws.ts";
import { addPath, fieldOf } from "./tally.ts";

/** Counts where a seat's twin differs from the match, and from a second twin that was imagined. */
export function countTwins(
  { trial, secrets, flag }: InspectionContext,
  seat: number,
  twin: object,
  second?: object,
): void {
  const { state, players, start } = trial;
  const found = (left: object, right: object): Map<string, Path> =>
    new Map(changesBetween(left, right).map(({ keys }) => [patternOf(left, right, keys, seat, players), keys]));
  const differences = found(state, twin);
  secrets.twins++;
  secrets.sample ??= start?.state;
  for (const [path, keys] of differences) {
    const list = keys.slice(0, -1);
    addPath(secrets, path, { differs: 1, guessed: Number(holdsOtherItems(valueAt(state, list), valueAt(twin, list))) });
  }
  for (const path of second ? found(twin, second).keys() : []) addPath(secrets, path, { varies: 1 });
  // Whether this is a fault is known only when the whole check has been counted.
  if (second && differences.size > 0) flag(new Violation("imagine-varies", ""));
}

/** Whether a guess at a list is as long as the truth, and neither a blank nor the same items in another order. */
function holdsOtherItems(truth: unknown, guess: unknown): boolean {
  if (!Array.isArray(truth) || !Array.isArray(guess) || truth.length !== guess.length) return false;
  return new Set(guess).size > 1 && !sameJson(truth.toSorted(), guess.toSorted());
}

/** A path without its indexes and ids. A list with an item for each seat is taken to be by seat, until it has another length. */
function patternOf(state: object, twin: object, keys: Path, seat: number, players: number): string {
  const parts = keys.map((key, depth) => {
    const list = valueAt(state, keys.slice(0, depth));
    if (typeof key === "string") {
      return depth > 0 && isId(key, list, valueAt(twin, keys.slice(0, depth))) ? ".*" : fieldOf(key, depth === 0);
    }
    if (!Array.isArray(list) || list.length !== players) return "[*]";
    return key === seat ? "[own]" : "[other]";
  });
  return parts.join("");
}

/** Whether a key of two objects is an id: its value says so, or all values are alike and the key is numbered or comes and goes. */
function isId(key: string, left: unknown, right: unknown): boolean {
  if (!isContainer(left) || !isContainer(right)) return false;
  if (/^\d+$/.test(key) || [left, right].some((side) => valueAt(side, [key, "id"]) === key)) return true;
  if (!/\d/.test(key) && Object.hasOwn(left, key) === Object.hasOwn(right, key)) return false;
  const values = [...Object.values(left), ...Object.values(right)].filter((value) => value !== null);
  return new Set(values.map((value) => typeof value)).size === 1;
}
