import type { ReadonlyUnit, Turn } from "./state.ts";
import { CLASSES, QUIVER } from "./tables.ts";
import { isAlive, least } from "./units.ts";

/** S14: a peasant hands an arrow to the shooter of its side who has fewest. */
export function supply({ state, emit }: Turn, peasant: ReadonlyUnit): void {
  const isShort = (unit: ReadonlyUnit): boolean =>
    unit.side === peasant.side && isAlive(unit) && unit.arrows < QUIVER && CLASSES[unit.class].role === "shooter";
  const shooter = least(state.units, (unit) => (isShort(unit) ? unit.arrows : Infinity));
  if (!shooter) emit({ type: "passed", unit: peasant.id, reason: "notNeeded" });
  else if (peasant.bag === 0) emit({ type: "passed", unit: peasant.id, reason: "emptyBag" });
  else {
    const bag = peasant.bag === null ? null : peasant.bag - 1;
    emit({ type: "supplied", unit: peasant.id, target: shooter.id, arrows: shooter.arrows + 1, bag });
  }
}
