import { isContainer } from "./path.ts";
import { snapshot } from "./snapshot.ts";

/** One operation of a JSON Patch, as in RFC 6902. */
export interface PatchOperation {
  readonly op: "add" | "remove" | "replace";
  readonly path: string;
  readonly value?: unknown;
}

/** The JSON Patch that turns one plain value into another. It freezes `before`. */
export function patchBetween(before: object | undefined, after: object): PatchOperation[] {
  if (!isContainer(before) || !isContainer(after)) return [{ op: "replace", path: "", value: after }];
  const segment = (key: string | number): string => `/${String(key).replaceAll("~", "~0").replaceAll("/", "~1")}`;
  let patch: PatchOperation[] = [];
  snapshot<object>(before, after, (patches) => {
    patch = patches.map(({ op, path: keys, value }) => {
      const path = keys.map(segment).join("");
      return op === "remove" ? { op, path } : { op, path, value };
    });
  });
  return patch;
}
