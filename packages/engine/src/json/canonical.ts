/** The keys of an object as it has them, and sorted, each with the text that stands before its value. */
interface Shape {
  readonly keys: readonly string[];
  readonly sorted: readonly (readonly [key: string, label: string])[];
}

const MAX_SHAPES = 1000;
const SHAPES_A_KEY = 8;
const NEEDS_ESCAPES = /[^ !#-[\]-~]/;

// Sorting and quoting the same keys again and again was a quarter of the time that it took to open a long record.
const shapesByFirstKey = new Map<string, Shape[]>();

/** JSON with sorted keys, so that equal values give equal text. Records store hashes of this text: never change it. */
export function canonicalJson(value: unknown): string {
  if (typeof value === "string") return NEEDS_ESCAPES.test(value) ? JSON.stringify(value) : `"${value}"`;
  if (typeof value !== "object" || value === null) return String(value);
  let text = "";
  if (Array.isArray(value)) {
    for (let index = 0; index < value.length; index++) text += (index > 0 ? "," : "") + canonicalJson(value[index]);
    return `[${text}]`;
  }
  for (const [key, label] of shapeOf(Object.keys(value)).sorted) {
    const field = Reflect.get(value, key);
    if (field !== undefined) text += (text ? "," : "") + label + canonicalJson(field);
  }
  return `{${text}}`;
}

function shapeOf(keys: readonly string[]): Shape {
  const known = shapesByFirstKey.get(keys[0]) ?? [];
  for (const shape of known) {
    if (shape.keys.length === keys.length && shape.keys.every((key, index) => key === keys[index])) return shape;
  }
  const shape = { keys, sorted: keys.toSorted().map((key) => [key, `${JSON.stringify(key)}:`] as const) };
  if (shapesByFirstKey.size >= MAX_SHAPES) shapesByFirstKey.clear();
  shapesByFirstKey.set(keys[0], [shape, ...known.slice(0, SHAPES_A_KEY - 1)]);
  return shape;
}
