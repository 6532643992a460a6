import { counted, formatPath, isContainer, suggest } from "@turnlog/base";

/** In a pattern, any item of a list or any value of a map. */
export const ANY = Symbol("any");

/** In a pattern, what a loop goes through: any item of a list or any key of a map. */
export const EACH = Symbol("each");

/** A path that may have wildcards. */
export type PathPattern = readonly (string | number | typeof ANY | typeof EACH)[];

const MOST_NAMES = 200;

/** Looks for one field in value after value. If it never turns up, this knows where the way to it ends. */
export class FieldSearch {
  readonly pattern: PathPattern;
  /** How many keys of the pattern were ever followed. The rest is about what stood there. */
  #depth = 0;
  #names = new Set<string>();
  #longestList = -1;
  #primitive: string | undefined;

  constructor(pattern: PathPattern) {
    this.pattern = pattern;
  }

  get isFound(): boolean {
    return this.#depth === this.pattern.length;
  }

  /** Whether all that stood at the end of the way was null or empty, which says nothing of the field. */
  get isUndecided(): boolean {
    const wantsItem = typeof this.pattern[this.#depth] === "symbol";
    return this.#names.size === 0 && this.#primitive === undefined && (wantsItem || this.#longestList < 0);
  }

  /** Follows the pattern into a value that stands at `depth`. */
  look(value: unknown, depth = 0): void {
    if (value === undefined || this.isFound || !this.reach(depth)) return;
    const key = this.pattern[depth];
    if (!isContainer(value)) {
      if (value !== null) this.notePrimitive(depth, typeof value);
    } else if (typeof key === "symbol") {
      const parts = Array.isArray(value) ? value : key === EACH ? Object.keys(value) : Object.values(value);
      for (const part of parts) this.look(part, depth + 1);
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
      .map((key) => (typeof key === "symbol" ? "[*]" : formatPath(["_", key]).slice(1)));
    const place = root + way.join("");
    const key = this.pattern[this.#depth];
    const wanted = typeof key === "symbol" ? "items" : typeof key === "number" ? `an item ${key}` : `a field "${key}"`;
    const fault = `${place} never has ${wanted}`;
    if (this.#names.size > 0) return `${fault}. ${suggest(String(key), this.#names, "fields")}`;
    if (this.#longestList >= 0) {
      if (typeof key === "number") return `${fault}: it has at most ${counted(this.#longestList, "item")}.`;
      return `${fault}: it is a list.${key === "length" ? ` Write size(${place}).` : ""}`;
    }
    return `${fault}: it is ${this.#primitive ? `a ${this.#primitive}` : "always null or empty"}.`;
  }
}
