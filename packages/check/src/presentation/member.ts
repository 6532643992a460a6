import type { Viewer, z } from "turnlog";
import { describeProblem, firstProblem, isContainer, quote } from "#engine";
import { nameOf, type Observation } from "../inspect/observation.ts";
import { Violation } from "../laws/laws.ts";

/** What a template makes of a value that is missing or hidden. After `=`, `:` or `[` it is taken to be spelt-out data. */
const GARBLED = /(?<![=:[,])\b(undefined|null|NaN)\b|\[object Object\]/;

/** One use of a member that presents the game. */
export interface Use {
  readonly member: string;
  readonly viewer: Viewer;
  /** The event, command or selection that it is given. */
  readonly input?: unknown;
}

/** Calls a member. It must not throw, and what it gives must have the shape that the screens need. */
export function present<Result>(
  { flag }: Observation,
  use: Use,
  shape: z.ZodType | undefined,
  call: () => Result,
): Result {
  const where = (): string => `For ${nameOf(use.viewer)}${use.input === undefined ? "" : ` and ${quote(use.input)}`}`;
  let result: Result;
  try {
    result = call();
  } catch (error) {
    if (!(error instanceof Violation)) throw error;
    throw new Violation("presentation", `${where()}, ${error.message}`, { cause: error.cause });
  }
  const checked = shape?.safeParse(result);
  if (checked?.error) {
    const problem = describeProblem(firstProblem(checked.error, result));
    throw new Violation("presentation", `${where()}, what ${use.member} gives cannot be shown: ${problem}`);
  }
  const garbled = garbledText(checked?.data);
  if (garbled) flag(new Violation("legible", `${where()}, ${use.member} gives the text ${quote(garbled)}.`));
  return result;
}

function garbledText(value: unknown): string | undefined {
  if (typeof value === "string") return GARBLED.test(value) ? value : undefined;
  if (!isContainer(value)) return Number.isNaN(value) ? "NaN" : undefined;
  for (const part of Object.values(value)) {
    const text = garbledText(part);
    if (text) return text;
  }
}
