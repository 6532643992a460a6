import { describeValue, isMap, isMissing, keysOf, truthOf } from "./operators.ts";

/** A part of an expression, ready to run. It gives `undefined` if its value is absent. */
export type Evaluate = () => unknown;

/** Holds the present value of a variable. */
export interface Slot {
  value: unknown;
}

/** `&&` if `decisive` is false, and `||` if it is true. As in CEL, a side that decides outweighs an error on the other. */
export function connective(decisive: boolean, left: Evaluate, right: Evaluate): Evaluate {
  return () => {
    const first = truthOrError(left);
    if (first === decisive) return decisive;
    const second = truthOrError(right);
    if (second === decisive) return decisive;
    const isAbsent = first === undefined || second === undefined;
    // A condition on an absent field is false, so it guards the other side of an `&&` as false would.
    if (isAbsent && !decisive) return undefined;
    if (first instanceof Error) throw first;
    if (second instanceof Error) throw second;
    return isAbsent ? undefined : !decisive;
  };
}

/** A macro that goes through a list, or a map's keys. Its condition is false wherever it is absent. */
export function loop(macro: string, list: Evaluate, slot: Slot, bodies: readonly Evaluate[]): Evaluate {
  const [condition, transform] = macro === "map" && bodies.length === 1 ? [() => true, bodies[0]] : bodies;
  const passes = (item: unknown): boolean => {
    slot.value = item;
    return truthOf(condition()) ?? false;
  };
  return () => {
    const whole = list();
    if (isMissing(whole)) return undefined;
    const items: unknown = isMap(whole) ? keysOf(whole) : whole;
    if (!Array.isArray(items)) throw new Error(`${macro} goes through a list or a map, not ${describeValue(whole)}`);
    if (macro === "exists" || macro === "all") return quantify(macro === "exists", items, passes);
    if (macro === "map") return items.flatMap((item) => (passes(item) ? [transform()] : []));
    const passed = items.filter(passes);
    return macro === "filter" ? passed : passed.length === 1;
  };
}

function quantify(decisive: boolean, items: readonly unknown[], passes: (item: unknown) => boolean): boolean {
  let failure: unknown;
  for (const item of items) {
    try {
      if (passes(item) === decisive) return decisive;
    } catch (error) {
      failure ??= error;
    }
  }
  if (failure) throw failure;
  return !decisive;
}

function truthOrError(condition: Evaluate): boolean | undefined | Error {
  try {
    return truthOf(condition());
  } catch (error) {
    return error instanceof Error ? error : new Error(String(error));
  }
}
