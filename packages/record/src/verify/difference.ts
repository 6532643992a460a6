import { changesBetween, formatPath, messageOf, type Path, quote, valueAt } from "@turnlog/base";

const LONGEST_VALUE = 80;

/** What sort of thing `verify` found. */
export type DifferenceKind =
  | "setup"
  | "start"
  | "refusal"
  | "event"
  | "missing-event"
  | "extra-event"
  | "state"
  | "draws"
  | "mutation"
  | "hash"
  | "invariant"
  | "outcome"
  | "failed-command"
  | "error";

/** One thing in which today's rules and a record disagree. */
export interface Difference {
  /** The step; 0 for the setup and the first state. */
  readonly step: number;
  /** What sort of thing differs. */
  readonly kind: DifferenceKind;
  /** Where within the step, as in `events[1].amount`. */
  readonly path: string;
  /** What the record has there; `null` if nothing. */
  readonly recorded: unknown;
  /** What today's rules give; `null` if nothing. */
  readonly now: unknown;
  /** The same in a sentence. */
  readonly message: string;
  /** The stack, if a rule threw. */
  readonly stack?: string;
}

/** A difference whose step is yet to be filled in. */
export type Finding = Omit<Difference, "step">;

/** A finding for each field in which two values differ. `root` is their path, and `subject` what to call them. */
export function fieldFindings(
  kind: DifferenceKind,
  { root, subject }: { root: Path; subject: string },
  recorded: unknown,
  now: unknown,
): Finding[] {
  return changesBetween(recorded, now).map(({ path, keys, before, after }) => ({
    kind,
    path: formatPath([...root, ...keys]),
    recorded: before ?? null,
    now: after ?? null,
    message: `${subject}${path && `: ${path}`} was ${briefly(before)}, and is now ${briefly(after)}.`,
  }));
}

/** A rule that threw. `doing` completes "The rules throw…". */
export function thrownFinding(path: string, doing: string, recorded: unknown, thrown: unknown): Finding {
  const error = messageOf(thrown);
  const stack = thrown instanceof Error ? thrown.stack : undefined;
  return { kind: "error", path, recorded, now: { error }, message: `The rules throw ${doing}: ${error}`, stack };
}

/** A rule that runs on without end. Each later step would probably take as long. */
export function endless(finding: Finding): Finding {
  return { ...finding, now: { ...Object(finding.now), endless: true } };
}

export function isEndless({ kind, now }: Finding): boolean {
  return kind === "error" && valueAt(now, ["endless"]) === true;
}

/** A value within a sentence. */
export function briefly(value: unknown): string {
  return quote(value, LONGEST_VALUE);
}
