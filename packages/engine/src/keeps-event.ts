import type { Game } from "./game.ts";
import type { DeepReadonly } from "./json/readonly.ts";

/** The start of a function whose second parameter only names fields, as in `reduce(state, { row, column: x })`. */
const NAMES_FIELDS = /^(?:function\s+)?[\w$]*\s*\(\s*[\w$]+\s*,\s*\{[\w$\s,:]*\}\s*\)/;

const byReduce = new WeakMap<object, boolean>();

/**
 * Whether `reduce` could keep or change the object that it is given as an event. One that takes it apart in its
 * parameters cannot, so it needs no copy of a flat event, which is a fifth of a small game's step. In doubt, it could.
 */
export function couldKeepEvent({ reduce }: Pick<Game, "reduce">): boolean {
  let could = byReduce.get(reduce);
  if (could === undefined) {
    const source = Function.prototype.toString.call(reduce);
    could = !NAMES_FIELDS.test(source) || /arguments|eval/.test(source);
    byReduce.set(reduce, could);
  }
  return could;
}

/** Whether an event holds no list or object. */
export function isFlat<Event>(event: Event | DeepReadonly<Event>): event is Event;
export function isFlat(event: Readonly<Record<string, unknown>>): boolean {
  for (const key in event) if (typeof event[key] === "object" && event[key] !== null) return false;
  return true;
}
