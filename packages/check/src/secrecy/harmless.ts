import { changesBetween, leavesOf, sameJson, valueAt } from "@turnlog/base";
import type { Tagged } from "@turnlog/engine";

// An event may tell another seat's choice or a roll, which no view keeps, and yet tell nothing about the secrets.

/** How many twins must go alike, and after how many a place is taken to hold the same in all. */
const TWINS = { least: 32, most: 128 };

/** Whether two events show different numbers of face-down items. A list of those is there to show its size. */
export function differInSize(here: Tagged | undefined, there: Tagged | undefined): boolean {
  return changesBetween(here, there).some(
    ({ keys, before, after }) => typeof keys.at(-1) === "number" && (before ?? null) === (after ?? null),
  );
}

/**
 * Whether another choice or roll only puts the same secrets in other places, as cutting a deck elsewhere does, and the
 * real one tells what lies in none of them. `inTwin` plays the real step in a new twin, and gives the state after it if
 * the viewer is told the same there.
 */
export function onlyMovesSecrets(real: object, variant: object, inTwin: () => object | undefined): boolean {
  const [here, there] = [real, variant].map((state) => leavesOf(state).map(({ value }) => String(value)));
  if (!sameJson(here.sort(), there.sort())) return false;
  let known = changesBetween(real, variant).filter(({ before }) => before !== undefined);
  for (let count = 0; count < TWINS.least || known.length > 0; count++) {
    const twin = count < TWINS.most && inTwin();
    if (!twin) return false;
    known = known.filter(({ keys, before }) => sameJson(valueAt(twin, keys), before));
  }
  return true;
}
