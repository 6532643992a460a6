import type { Game } from "./game.ts";
import { evaluateCode } from "./generated-code.ts";
import type { DeepReadonly } from "./json/readonly.ts";

/** The start of a function whose second parameter only names fields, as in `reduce(state, { row, column: x })`. */
const NAMES_FIELDS = /^(?:function\s+)?[\w$]*\s*\(\s*[\w$]+\s*,\s*\{([\w$\s,:]*)\}\s*\)/;

/** Whether `reduce` can keep no part of this event, and so may be given it without a copy. */
type KeepsNothing = <Event>(event: Event | DeepReadonly<Event>) => event is Event;

const inDoubt = <Event>(_event: Event | DeepReadonly<Event>): _event is Event => false;
const byReduce = new WeakMap<object, KeepsNothing>();

/**
 * A `reduce` that takes its event apart in its parameters can keep only the lists and objects among the fields that it
 * names. Copying an event that has none would be a fifth of a small game's step.
 */
export function keepsNothingOf({ reduce }: Pick<Game, "reduce">): KeepsNothing {
  let known = byReduce.get(reduce);
  if (!known) {
    known = compile(Function.prototype.toString.call(reduce)) ?? inDoubt;
    byReduce.set(reduce, known);
  }
  return known;
}

// With the keys in its code, V8 can see that the event goes nowhere, and does not even allocate it.
function compile(source: string): KeepsNothing | undefined {
  const fields = NAMES_FIELDS.exec(source)?.[1];
  if (fields === undefined || /\b\d/.test(fields) || /arguments|eval/.test(source)) return undefined;
  const keys = fields.split(",").flatMap((field) => /[\w$]+/.exec(field) ?? []);
  const tests = keys.map((key) => `(typeof event.${key} !== "object" || event.${key} === null)`);
  return evaluateCode(`(event) => ${["true", ...tests].join(" && ")}`);
}
