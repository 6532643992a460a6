import { counted, formatPath, isContainer, isPlainObject, type Path, shortened, valueAt } from "@turnlog/base";

const MAX_LENGTH = 64;
/** A part of the state is named by its path, and also spelt out if it is this short. */
const SHORT_LENGTH = 28;
const MAX_DEPTH = 3;
const MAX_ITEMS = 12;

/** Puts the values that rules make into words. It runs no getter and no iterator, so it changes nothing. */
export class ValueWriter {
  #state: object = {};
  #paths = new Map<unknown, Path>();
  #isStale = true;

  /** Says which state the rules run on, and that it may have changed. */
  follow(state: object): void {
    this.#state = state;
    this.#isStale = true;
  }

  /** Where a list or an object is in the state, if it is there. */
  pathOf(value: unknown): Path | undefined {
    if (!isContainer(value)) return undefined;
    const known = this.#paths.get(value);
    if (!this.#isStale || (known && valueAt(this.#state, known) === value)) return known;
    this.#paths = new Map();
    this.#index(this.#state, []);
    this.#isStale = false;
    return this.#paths.get(value);
  }

  /** `undefined` for what would tell a reader nothing: a function, the whole state, a rule's context or its dice. */
  write(value: unknown): string | undefined {
    if (typeof value === "function" || value === this.#state) return undefined;
    try {
      const path = this.pathOf(value);
      if (!path && isMachinery(value)) return undefined;
      const text = this.#spell(value, 0);
      if (!path) return shortened(text, MAX_LENGTH);
      return text.length <= SHORT_LENGTH ? `${formatPath(path)} ${text}` : formatPath(path);
    } catch {
      // A proxy, such as a draft of Immer's that is finished, may refuse to be read.
      return undefined;
    }
  }

  /** The numbers in a value that the rules have made, and not merely found in the state. */
  numbersIn(value: unknown, depth = 0): number[] {
    if (typeof value === "number") return [value];
    if (depth === MAX_DEPTH || !isData(value) || this.pathOf(value)) return [];
    return fieldsOf(value).flatMap(([, field]) => this.numbersIn(field, depth + 1));
  }

  #spell(value: unknown, depth: number): string {
    if (typeof value === "string") return JSON.stringify(shortened(value, MAX_LENGTH));
    if (typeof value === "function") return "a function";
    if (!isContainer(value)) return String(value);
    if (value instanceof Map || value instanceof Set) return `a ${value.constructor.name} of ${value.size}`;
    if (!isData(value)) return `a ${Object.getPrototypeOf(value).constructor?.name}`;
    const path = depth > 0 && !Array.isArray(value) && this.pathOf(value);
    if (path) return formatPath(path) || "the state";
    const isList = Array.isArray(value);
    const items: string[] = [];
    for (const [key, field] of fieldsOf(value)) {
      const isCut = depth === MAX_DEPTH || items.join().length > MAX_LENGTH || items.length === MAX_ITEMS;
      items.push(isCut ? "…" : `${isList ? "" : `${key}: `}${this.#spell(field, depth + 1)}`);
      if (isCut) break;
    }
    if (!isList) return `{${items.join(", ")}}`;
    const text = `[${items.join(", ")}]`;
    return depth === 0 && (text.length > MAX_LENGTH || items.at(-1) === "…")
      ? `${counted(value.length, "item")} ${text}`
      : text;
  }

  #index(value: unknown, path: Path): void {
    if (!isContainer(value) || this.#paths.has(value)) return;
    this.#paths.set(value, path);
    for (const [key, field] of Object.entries(value)) {
      if (isContainer(field)) this.#index(field, [...path, Array.isArray(value) ? Number(key) : key]);
    }
  }
}

function isData(value: unknown): value is object {
  return Array.isArray(value) || (isContainer(value) && isPlainObject(value));
}

function isMachinery(value: unknown): boolean {
  if (!isContainer(value) || value instanceof Map || value instanceof Set) return false;
  if (!isData(value) || "emit" in value) return true;
  const fields = fieldsOf(value).map(([, field]) => field);
  return fields.length > 0 && fields.every((field) => typeof field === "function");
}

/** One more than is ever shown, to tell that there are more. */
function fieldsOf(value: object): [key: string, field: unknown][] {
  const keys = Array.isArray(value)
    ? Array.from({ length: Math.min(value.length, MAX_ITEMS + 1) }, (_, index) => String(index))
    : Object.keys(value).slice(0, MAX_ITEMS + 1);
  return keys.map((key) => [key, Object.getOwnPropertyDescriptor(value, key)?.value]);
}
