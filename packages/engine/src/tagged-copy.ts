import { evaluateCode } from "./generated-code.ts";
import { detach } from "./json/copy.ts";
import { freeze, frozenCopy } from "./json/freeze.ts";
import { isContainer } from "./json/path.ts";
import { isPlain } from "./json/plain.ts";
import type { DeepReadonly } from "./json/readonly.ts";
import type { Tagged } from "./rules.ts";

// `reduce` may keep an event that is a constant, so every emitted event is copied. One spread for events of many shapes
// costs a quarter of a playout, so each shape gets a function of its own, as zod's parsers do.

/** Gives `undefined` for an event of another shape. */
type Copier = (event: object) => object | undefined;

const MAX_TYPES = 1000;
const SHAPES_A_TYPE = 4;
const MAX_FIELDS = 32;

const copiersByType = new Map<string, Copier[]>();

/** The same as `detach`, but faster for commands and events, whose few shapes come again and again. */
export function copyTagged<Event extends Tagged>(event: Event | DeepReadonly<Event>): Event;
export function copyTagged(event: Tagged): object {
  const copiers = copiersByType.get(event.type);
  for (let index = 0; copiers && index < copiers.length; index++) {
    const copied = copiers[index](event);
    if (copied) return copied;
  }
  const copied = detach(event);
  if (copiers ? copiers.length < SHAPES_A_TYPE : copiersByType.size < MAX_TYPES) {
    copiersByType.set(event.type, [...(copiers ?? []), compile(Object.keys(event))]);
  }
  return copied;
}

/** The same as `frozenCopy`, but faster in the same way. */
export function frozenTagged<Event extends Tagged>(event: Event | DeepReadonly<Event>, name: string): Event {
  return isContainer(event) && isPlain(event) ? freeze(copyTagged<Event>(event), name) : frozenCopy<Event>(event, name);
}

function compile(keys: readonly string[]): Copier {
  if (keys.length > MAX_FIELDS || keys.includes("__proto__")) return detach;
  const fields = keys.map((key) => JSON.stringify(key)).map((key) => `${key}: copyPart(event[${key}])`);
  const code = `(event) => {
    let count = 0;
    for (const key in event) if (key !== keys[count++] || event[key] === undefined) return undefined;
    return count === ${keys.length} ? { ${fields.join(", ")} } : undefined;
  }`;
  return evaluateCode<Copier>(code, { keys, copyPart }) ?? detach;
}

function copyPart(part: unknown): unknown {
  return typeof part === "object" && part !== null ? detach(part) : part;
}
