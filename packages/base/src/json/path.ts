/** The way from the root of a JSON value to one of its parts. */
export type Path = readonly (string | number)[];

const IDENTIFIER = /^[A-Za-z_$][\w$]*$/;

/** Writes a path as JavaScript would: `units[3].hp`. */
export function formatPath(path: readonly PropertyKey[]): string {
  const parts = path.map((key, index) => {
    if (typeof key === "number") return `[${key}]`;
    const name = String(key);
    if (!IDENTIFIER.test(name)) return `[${JSON.stringify(name)}]`;
    return index === 0 ? name : `.${name}`;
  });
  return parts.join("");
}

/** Whether a value is an object or an array, whose parts can be read by key. */
export function isContainer(value: unknown): value is Record<string | number, unknown> {
  return typeof value === "object" && value !== null;
}

/** The part of `root` at `path`, or `undefined` if there is none. */
export function valueAt(root: unknown, path: Path): unknown {
  let value = root;
  for (const key of path) {
    if (!isContainer(value) || !Object.hasOwn(value, key)) return undefined;
    value = value[key];
  }
  return value;
}

/** The numbers, texts, flags and nulls in a value, each with its path. */
export function leavesOf(value: unknown, path: Path = []): { path: Path; value: unknown }[] {
  if (!isContainer(value)) return value === undefined ? [] : [{ path, value }];
  const parts = Array.isArray(value) ? [...value.entries()] : Object.entries(value);
  return parts.flatMap(([key, part]) => leavesOf(part, [...path, key]));
}

/** A copy of `root` with another value at `path`. It shares all else, and has new lists and objects where `root` lacks them. */
export function withValueAt(root: unknown, [key, ...rest]: Path, value: unknown): unknown {
  if (key === undefined) return value;
  const part = withValueAt(valueAt(root, [key]), rest, value);
  const whole: object = isContainer(root) ? root : typeof key === "number" ? [] : {};
  return Array.isArray(whole) ? whole.toSpliced(Number(key), 1, part) : { ...whole, [key]: part };
}
