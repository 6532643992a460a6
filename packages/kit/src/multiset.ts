/** What is left of `from` without one of it for each of `items`, or `undefined` if it lacks one. */
export function without<Item>(from: readonly Item[], items: readonly Item[]): Item[] | undefined {
  const rest = [...from];
  for (const item of items) {
    const index = rest.indexOf(item);
    if (index < 0) return undefined;
    rest[index] = rest[rest.length - 1];
    rest.pop();
  }
  return rest;
}

/** Up to this length, searching a list is quicker than making a Set. */
const SHORT = 32;

export function distinct<Item>(items: readonly Item[]): readonly Item[] {
  return items.length > SHORT ? [...new Set(items)] : items.filter((item, index) => items.indexOf(item) === index);
}
