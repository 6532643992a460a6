import { evaluateCode } from "../generated-code.ts";

/** Gives `undefined` for an object of another shape, or with a field that is `undefined`. */
type Copier = (value: object) => object | undefined;

const MAX_GROUPS = 1000;
const SHAPES_A_GROUP = 4;
const MAX_FIELDS = 32;

const REFUSING: Copier = () => undefined;

/**
 * Copies objects whose few shapes come again and again. One spread for objects of many shapes is several times slower
 * than a function for each shape, so each gets its own, as zod's parsers do.
 */
export class ShapeCopiers {
  readonly #byGroup = new Map<string, Copier[]>();

  /** `copyPart` copies the lists and objects within. */
  constructor(private readonly copyPart: (part: object) => object) {}

  /** A copy, or `undefined` if the shape is new or unusual. Objects of one `group` should mostly have one shape. */
  copy(value: object, group: string): object | undefined {
    const copiers = this.#byGroup.get(group);
    for (let index = 0; copiers && index < copiers.length; index++) {
      const copied = copiers[index](value);
      if (copied) return copied;
    }
    if (copiers ? copiers.length < SHAPES_A_GROUP : this.#byGroup.size < MAX_GROUPS) {
      this.#byGroup.set(group, [...(copiers ?? []), this.#compile(Object.keys(value)) ?? REFUSING]);
    }
    return undefined;
  }

  // A literal would not do: once V8 has seen some of its objects last, it makes all of them in the old heap, slowly.
  #compile(keys: readonly string[]): Copier | undefined {
    if (keys.length > MAX_FIELDS || keys.some((key) => key in Object.prototype)) return undefined;
    const fields = keys.map((key) => {
      const field = `[${JSON.stringify(key)}]`;
      return `copied${field} = typeof (part = value${field}) === "object" && part !== null ? copyPart(part) : part;`;
    });
    const code = `(value) => {
      let part, count = 0;
      for (const key in value) if (key !== keys[count++] || value[key] === undefined) return undefined;
      if (count !== ${keys.length}) return undefined;
      const copied = {};
      ${fields.join("\n")}
      return copied;
    }`;
    return evaluateCode(code, { keys, copyPart: this.copyPart });
  }
}
