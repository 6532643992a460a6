import { counted, formatPath, isContainer, suggest } from "#engine";

/** In a pattern, any item of a list or any value of a map. */
export const ANY = Symbol("any");

/** A path that may have wildcards. */
export type Pattern = readonly (string | number | typeof ANY)[];

const MOST_NAMES = 200;

/** Looks for one field in value after value. If it never turns up, this knows where the way to it ends. */
export class FieldSearch {
  readonly pattern: Pattern;
  /** How many keys of the pattern were ever followed. The rest is about what stood there. */
  #depth = 0;
  #names = new Set<string>();
  #longestList = -1;
  #primitive: string | undefined;

  constructor(pattern: Pattern) {
    this.pattern = pattern;
  }

  get isFound(): boolean {
    return this.#depth === this.pattern.length;
  }

  /** Whether all that stood at the end of the way was null or empty, which says nothing of the field. */
  get isUndecided(): boolean {
    const wantsItem = this.pattern[this.#depth] === ANY;
    return this.#names.size === 0 && this.#primitive === undefined && (wantsItem || this.#longestList < 0);
  }

  /** Follows the pattern into a value that stands at `depth`. */
  look(value: unknown, depth = 0): void {
    if (value === undefined || this.isFound || !this.reach(depth)) return;
    const key = this.pattern[depth];
    if (!isContainer(value)) {
      if (value !== null) this.notePrimitive(depth, typeof value);
    } else if (key === ANY) {
      for (const part of Array.isArray(value) ? value : Object.values(value)) this.look(part, depth + 1);
    } else if (Array.isArray(value) && typeof key === "string") {
      this.noteList(depth, value.length);
    } else if (Object.hasOwn(value, key) && value[key] !== undefined) {
      this.look(value[key], depth + 1);
    } else if (Array.isArray(value)) {
      this.noteList(depth, value.length);
    } else if (depth === this.#depth) {
      this.noteNames(depth, Object.keys(value));
    }
  }

  /** Notes that something stands at `depth`, and says whether there is further to go. */
  reach(depth: number): boolean {
    if (depth > this.#depth) {
      this.#depth = depth;
      this.#names.clear();
      this.#longestList = -1;
      this.#primitive = undefined;
    }
    return depth < this.pattern.length;
  }

  noteNames(depth: number, names: readonly string[]): void {
    if (depth < this.#depth) return;
    for (const name of names) if (this.#names.size < MOST_NAMES) this.#names.add(name);
  }

  noteList(depth: number, length: number): void {
    if (depth === this.#depth) this.#longestList = Math.max(this.#longestList, length);
  }

  notePrimitive(depth: number, type: string): void {
    if (depth === this.#depth) this.#primitive = type;
  }

  /** Why the field was not found. `root` names the values that were looked into. */
  explain(root: string): string {
    const way = this.pattern
      .slice(0, this.#depth)
      .map((key) => (key === ANY ? "[*]" : formatPath(["_", key]).slice(1)));
    const place = root + way.join("");
    const key = this.pattern[this.#depth];
    const wanted = key === ANY ? "items" : typeof key === "number" ? `an item ${key}` : `a field "${key}"`;
    const fault = `${place} never has ${wanted}`;
    if (this.#names.size > 0) return `${fault}. ${suggest(String(key), this.#names, "fields")}`;
    if (this.#longestList >= 0) {
      if (typeof key === "number") return `${fault}: it has at most ${counted(this.#longestList, "item")}.`;
      return `${fault}: it is a list.${key === "length" ? ` Write size(${place}).` : ""}`;
    }
    return `${fault}: it is ${this.#primitive ? `a ${this.#primitive}` : "always null or empty"}.`;
  }
}
