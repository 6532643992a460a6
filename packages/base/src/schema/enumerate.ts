import type { Path } from "../json/path.ts";
import { counted } from "../text/printable.ts";
import { formsOf, type JsonSchema, listedValues, type Subschema } from "./json-schema.ts";

const MAX_NESTING = 8;

/** A part of a schema has too many values to list. The message completes a sentence about that part. */
export class NotEnumerableError extends Error {
  constructor(
    readonly path: Path,
    problem: string,
  ) {
    super(problem);
  }
}

/**
 * Every value that a part of `root` allows, if there are at most `limit`. Learners' actions are numbered in this order,
 * and stored policies depend on those numbers: never change it.
 */
export function enumerate(root: JsonSchema, part: Subschema, limit: number): unknown[] {
  return new Enumerator(root, limit).valuesOf(part, []);
}

class Enumerator {
  constructor(
    private readonly root: JsonSchema,
    private readonly limit: number,
  ) {}

  valuesOf(part: Subschema, path: Path): unknown[] {
    if (path.length > MAX_NESTING) throw new NotEnumerableError(path, "is nested too deeply");
    return formsOf(this.root, part ?? true).flatMap((form) => listedValues(form) ?? this.#valuesOfForm(form, path));
  }

  #assertFew(count: number, path: Path): void {
    if (count > this.limit) throw new NotEnumerableError(path, `makes over ${counted(this.limit, "command")}`);
  }

  #valuesOfForm(form: JsonSchema, path: Path): readonly unknown[] {
    switch (form.type) {
      case "null":
        return [null];
      case "boolean":
        return [false, true];
      case "integer":
        return this.#integers(form, path);
      case "array":
        return this.#lists(form, path);
      case "object":
        if (form.properties) return this.#objects(form.properties, form.required ?? [], path);
    }
    throw new NotEnumerableError(path, `can be any ${form.type ?? "value"}`);
  }

  #integers({ minimum, maximum, exclusiveMinimum, exclusiveMaximum }: JsonSchema, path: Path): number[] {
    const min = Math.ceil(typeof exclusiveMinimum === "number" ? Math.floor(exclusiveMinimum) + 1 : Number(minimum));
    const max = Math.floor(typeof exclusiveMaximum === "number" ? Math.ceil(exclusiveMaximum) - 1 : Number(maximum));
    if (!(min > Number.MIN_SAFE_INTEGER)) throw new NotEnumerableError(path, "has no minimum");
    if (!(max < Number.MAX_SAFE_INTEGER)) throw new NotEnumerableError(path, "has no maximum");
    this.#assertFew(max - min + 1, path);
    return Array.from({ length: max - min + 1 }, (_, offset) => min + offset);
  }

  #lists({ prefixItems, items, minItems = 0, maxItems }: JsonSchema, path: Path): unknown[][] {
    if (prefixItems)
      return this.#combinations(
        prefixItems.map((item, at) => this.valuesOf(item, [...path, at])),
        path,
      );
    if (maxItems === undefined) throw new NotEnumerableError(path, "has no greatest length");
    const values = this.valuesOf([items].flat()[0], [...path, 0]);
    let lists: unknown[][] = [];
    for (let length = minItems; length <= maxItems; length++) {
      lists = lists.concat(this.#combinations(Array(length).fill(values), path));
      this.#assertFew(lists.length, path);
    }
    return lists;
  }

  #objects(properties: Record<string, Subschema>, required: readonly string[], path: Path): object[] {
    const keys = Object.keys(properties);
    const choices = keys.map((key) => {
      const property = properties[key];
      // To leave out a field that has a default would be a second action with the same meaning.
      const isNeeded = required.includes(key) || (typeof property === "object" && property.default !== undefined);
      return [...(isNeeded ? [] : [undefined]), ...this.valuesOf(property, [...path, key])];
    });
    return this.#combinations(choices, path).map((values) =>
      Object.fromEntries(keys.map((key, at) => [key, values[at]]).filter(([, value]) => value !== undefined)),
    );
  }

  #combinations(choices: readonly (readonly unknown[])[], path: Path): unknown[][] {
    this.#assertFew(
      choices.reduce((count, { length }) => count * length, 1),
      path,
    );
    return choices.reduce<unknown[][]>(
      (lists, values) => lists.flatMap((list) => values.map((value) => [...list, value])),
      [[]],
    );
  }
}
