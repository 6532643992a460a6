import { describeProblem, firstProblem, isContainer, quote, suggest } from "@turnlog/base";
import type { Viewer, z } from "@turnlog/engine";
import { pictureNames } from "@turnlog/engine/internal";
import { type InspectionContext, nameOf } from "../inspect/context.ts";
import { Violation } from "../laws/laws.ts";

/** What a template makes of a value that is missing or hidden. After `=`, `:` or `[` it is taken to be spelt-out data. */
const GARBLED = /(?<![=:[,])\b(undefined|null|NaN)\b|\[object Object\]/;

const PICTURES = new Set(pictureNames());

/** One use of a member that presents the game. */
export interface MemberUse {
  readonly member: string;
  readonly viewer: Viewer;
  /** The event, command or selection that it is given. */
  readonly input?: unknown;
}

/** Calls a member. It must not throw, and what it gives must have the shape that the screens need. */
export function present<Result>(
  { flag }: InspectionContext,
  use: MemberUse,
  shape: z.ZodType | undefined,
  call: () => Result,
): Result {
  const where = (): string => `For ${nameOf(use.viewer)}${use.input === undefined ? "" : ` and ${quote(use.input)}`}`;
  const subject = use.member;
  let result: Result;
  try {
    result = call();
  } catch (error) {
    if (!(error instanceof Violation)) throw error;
    throw new Violation("presentation", `${where()}, ${error.message}`, { cause: error.cause, subject });
  }
  const checked = shape?.safeParse(result);
  if (checked?.error) {
    const problem = describeProblem(firstProblem(checked.error, result));
    throw new Violation("presentation", `${where()}, what ${use.member} gives cannot be shown: ${problem}`, {
      subject,
    });
  }
  const illegible = illegiblePart(checked?.data);
  if (illegible) flag(new Violation("legible", `${where()}, ${use.member} gives ${illegible}`, { subject }));
  return result;
}

/** Names the first part that a player could make nothing of, as the end of a sentence. */
function illegiblePart(value: unknown): string | undefined {
  if (Number.isNaN(value) || (typeof value === "string" && GARBLED.test(value)))
    return `the text ${quote(String(value))}.`;
  if (!isContainer(value)) return undefined;
  const { picture } = value;
  if (typeof picture === "string" && !PICTURES.has(picture)) {
    return `the picture ${quote(picture)}, which is not a shape or one of ICONS. ${suggest(picture, PICTURES, "pictures")}`;
  }
  for (const part of Object.values(value)) {
    const found = illegiblePart(part);
    if (found) return found;
  }
}
