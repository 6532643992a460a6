/** JSON with sorted keys, so that equal values give equal text. Records store hashes of this text: never change it. */
export function canonicalJson(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value !== "object" || value === null) return String(value);
  let text = "";
  if (Array.isArray(value)) {
    for (let index = 0; index < value.length; index++) text += (index > 0 ? "," : "") + canonicalJson(value[index]);
    return `[${text}]`;
  }
  for (const key of Object.keys(value).sort()) {
    const field = Reflect.get(value, key);
    if (field !== undefined) text += `${text ? "," : ""}${JSON.stringify(key)}:${canonicalJson(field)}`;
  }
  return `{${text}}`;
}
