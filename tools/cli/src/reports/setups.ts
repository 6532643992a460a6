import { formatPath, isContainer, type Path, sameJson, valueAt } from "@turnlog/base";

/** The fields in which some setups differ, each with its name and a way to read it. */
export function differingFields(setups: readonly unknown[]): { name: string; in(setup: unknown): unknown }[] {
  return pathsThatDiffer(setups, []).map((path) => ({
    name: formatPath(path) || "setup",
    in: (setup) => valueAt(setup, path),
  }));
}

function pathsThatDiffer(values: readonly unknown[], path: Path): Path[] {
  const [first] = values;
  if (values.every((value) => sameJson(value, first))) return [];
  // A list of objects is looked into, as long as all are of one length. Any other list is a value.
  const isAlike = (value: unknown): boolean =>
    Array.isArray(first)
      ? Array.isArray(value) && value.length === first.length && value.every(isContainer)
      : isContainer(value) && !Array.isArray(value);
  if (!values.every(isAlike)) return [path];
  const keys = Array.isArray(first) ? first.keys() : new Set(values.filter(isContainer).flatMap(Object.keys));
  return [...keys].flatMap((key) =>
    pathsThatDiffer(
      values.map((value) => valueAt(value, [key])),
      [...path, key],
    ),
  );
}
