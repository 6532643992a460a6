/** JSON with sorted keys, so that equal values give equal text. Records store hashes of this text: never change it. */
export function canonicalJson(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value !== "object" || value === null) return String(value);
  // Joining makes one flat string. Adding would keep every small piece of a large state in memory until the end.
  if (Array.isArray(value)) return `[${value.map(canonicalJson).join(",")}]`;
  const fields: string[] = [];
  for (const key of Object.keys(value).sort()) {
    const field = Reflect.get(value, key);
    if (field !== undefined) fields.push(`${JSON.stringify(key)}:${canonicalJson(field)}`);
  }
  return `{${fields.join(",")}}`;
}

/** The values without repeats. Two are the same if their keys are, which by default are their JSON. */
export function distinctBy<Value>(values: readonly Value[], keyOf: (value: Value) => unknown = canonicalJson): Value[] {
  return [...new Map(values.map((value) => [keyOf(value), value])).values()];
}
