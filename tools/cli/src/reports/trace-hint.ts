import { commandLine } from "../command-line.ts";
import { tone } from "../output.ts";

/** Tells how to trace a step that a report names. `game` is the `--game` that the record needs, if any. */
export function traceHint(
  file: string,
  step: number,
  game: string | undefined,
  ...flags: readonly (string | number)[]
): string {
  const command = commandLine("trace", file, "--at", step, ...flags, ...(game === undefined ? [] : ["--game", game]));
  return `To see the code:  ${tone.command(command)}`;
}
