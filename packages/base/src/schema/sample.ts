import { isContainer } from "../json/path.ts";
import { type JsonSchema, listedValues, resolveReference, type Subschema } from "./json-schema.ts";

/** A command is made to provoke, with odd numbers and optional fields. A setup is made to be modest and playable. */
export type Purpose = "command" | "setup";

/** Where a sample's choices come from. The least of a range makes the plainest value, so a sample can be shrunk. */
export interface Chooser {
  int(min: number, max: number): number;
  /** A text that fits a string's schema, if the chooser can do better than to repeat a letter. */
  text?(form: JsonSchema): string;
}

/** Most ids, coordinates and counts lie this near to zero or to their least value. */
const NEAR = 12;
const FAR = 1000;
const MODEST = { least: 2, spread: 6 };
const MAX_NESTING = 6;
const EXTRA_ITEMS = 3;
const ANYTHING = [null, 0, 1, "", true];

/** Makes values in the shape of a JSON Schema. Refinements are not known here, so some may still not fit its source. */
export class SchemaSampler {
  constructor(
    private readonly root: JsonSchema,
    private readonly purpose: Purpose,
    private readonly chooser: Chooser,
  ) {}

  sample(part: Subschema, depth = 0): unknown {
    if (typeof part !== "object" || depth > MAX_NESTING) return this.#pick(ANYTHING);
    const inner = (child: Subschema): unknown => this.sample(child, depth + 1);
    if (part.$ref) return inner(resolveReference(this.root, part.$ref));
    const [listed, options] = [listedValues(part), part.anyOf ?? part.oneOf];
    if (listed?.length) return this.#pick(listed);
    if (options?.length) return this.sample(this.#pick(options), depth);
    if (part.allOf && part.type !== "string") return merge(part.allOf.map(inner));
    switch (Array.isArray(part.type) ? this.#pick(part.type) : part.type) {
      case "object":
        return this.#object(part, inner);
      case "array":
        // A recursive schema has to end somewhere, and an empty list is where it can.
        return depth >= MAX_NESTING - 1 && !part.minItems && !part.prefixItems ? [] : this.#array(part, inner);
      case "integer":
      case "number":
        return this.#number(part);
      case "string":
        return this.chooser.text?.(part) ?? "a".repeat(part.minLength ?? 1);
      case "boolean":
        return this.#pick([false, true]);
      case "null":
        return null;
      default:
        return this.#pick(ANYTHING);
    }
  }

  #pick<T>(items: readonly T[]): T {
    return items[items.length === 1 ? 0 : this.chooser.int(0, items.length - 1)];
  }

  #object(form: JsonSchema, inner: (part: Subschema) => unknown): object {
    const { properties, propertyNames = { type: "string" }, additionalProperties, required = [] } = form;
    const optional =
      this.purpose === "setup" ? [] : Object.keys(properties ?? {}).filter((name) => !required.includes(name));
    const names =
      properties || required.length > 0
        ? [...required, ...optional.filter(() => this.chooser.int(0, 3) > 0)]
        : Array.from({ length: this.chooser.int(0, EXTRA_ITEMS) }, () => String(inner(propertyNames)));
    return Object.fromEntries(names.map((name) => [name, inner(properties?.[name] ?? additionalProperties)]));
  }

  #array(form: JsonSchema, inner: (part: Subschema) => unknown): unknown[] {
    const { prefixItems, items, maxItems = Number.POSITIVE_INFINITY } = form;
    if (prefixItems) return prefixItems.map(inner);
    const least = form.minItems ?? (this.purpose === "setup" ? Math.min(MODEST.least, maxItems) : 0);
    const length = this.chooser.int(least, Math.min(maxItems, least + EXTRA_ITEMS));
    return Array.from({ length }, () => inner([items].flat()[0]));
  }

  #number(form: JsonSchema): number {
    const { minimum, maximum, exclusiveMinimum: above, exclusiveMaximum: below } = form;
    const least = typeof above === "number" ? above : (minimum ?? Number.MIN_SAFE_INTEGER);
    const most = typeof below === "number" ? below : (maximum ?? Number.MAX_SAFE_INTEGER);
    // A range too narrow for whole numbers, such as a chance, is gone through in tenths.
    const unit = form.multipleOf ?? (form.type === "number" && most - least <= 1 ? (most - least || 1) / 10 : 1);
    const min = typeof above === "number" ? Math.floor(least / unit) + 1 : Math.ceil(least / unit);
    const max = Math.max(min, typeof below === "number" ? Math.ceil(most / unit) - 1 : Math.floor(most / unit));
    const within = (from: number, spread: number): number => {
      const low = Math.min(max, Math.max(min, from));
      return (low + this.chooser.int(0, Math.min(max - low, spread))) * unit || 0;
    };
    if (this.purpose === "setup") return within(min >= 1 ? min : MODEST.least, MODEST.spread);
    const bounds = [min, max].filter((bound) => Math.abs(bound) < Number.MAX_SAFE_INTEGER / 2);
    const usual = (): number => within(0, NEAR);
    const odd = [
      (): number => within(-NEAR, 2 * NEAR),
      (): number => within(0, FAR),
      (): number => this.#pick([0, ...bounds]) * unit,
      (): number => usual() + (form.type === "number" ? unit / 2 : 0),
    ];
    return this.chooser.int(0, 2) < 2 ? usual() : this.#pick(odd)();
  }
}

function merge(values: readonly unknown[]): unknown {
  return values.every(isContainer) ? Object.assign({}, ...values) : values[0];
}
