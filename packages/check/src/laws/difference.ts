import { firstChange, type Path, quote } from "@turnlog/base";

/** Where two values first differ, and what each has there, ready for a message. */
export function firstDifference(
  left: unknown,
  right: unknown,
  root: Path,
): { path: string; left: string; right: string } | undefined {
  const change = firstChange(left, right, root);
  return change && { path: change.path, left: quote(change.before), right: quote(change.after) };
}
