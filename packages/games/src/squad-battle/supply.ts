import type { ReadonlyUnit, Turn } from "./state.ts";
import { CLASSES, QUIVER } from "./tables.ts";
import { least, living } from "./units.ts";

/** S14. */
export function supply({ state, emit }: Turn, peasant: ReadonlyUnit): void {
  const short = living(state, peasant.side).filter(
    (unit) => CLASSES[unit.class].role === "shooter" && unit.arrows < QUIVER,
  );
  const shooter = least(short, (unit) => unit.arrows);
  if (!shooter) emit({ type: "passed", unit: peasant.id, reason: "notNeeded" });
  else if (peasant.bag === 0) emit({ type: "passed", unit: peasant.id, reason: "emptyBag" });
  else {
    const bag = peasant.bag === null ? null : peasant.bag - 1;
    emit({ type: "supplied", unit: peasant.id, target: shooter.id, arrows: shooter.arrows + 1, bag });
  }
}
