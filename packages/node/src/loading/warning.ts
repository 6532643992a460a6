import { isMainThread } from "node:worker_threads";
import { printable } from "turnlog";

const given = new Set<string>();

/** Warns of something in a user's project, once, however many threads load it and however often. */
export function warnOnce(message: string): void {
  if (!isMainThread || given.has(message)) return;
  given.add(message);
  process.stderr.write(`warning: ${printable(message)}\n`);
}
