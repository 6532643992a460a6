/** The global through which probed code reports what it does. */
export const PROBES = "__turnlogProbes";

/** A line of an author's file. */
export interface Place {
  /** An absolute path. */
  readonly file: string;
  /** Counts from 1. */
  readonly line: number;
  /** The line's code, without its indentation. */
  readonly text: string;
}

export function isSameLine(a: Place, b: Place): boolean {
  return a.line === b.line && a.file === b.file;
}

/** Where a probe stands, and what the source says there. */
export interface Site extends Place {
  /** Counts from 0. */
  readonly column: number;
  /** The code of an expression, or the name of a function. */
  readonly label: string;
  /** The variables that are bound there, or the name of the field that is read. */
  readonly names: readonly string[];
  /** Of a function that is declared to the kit: whether it is a rule, or bookkeeping that runs at every event. */
  readonly kitRole?: "rule" | "bookkeeping";
}

/** A part of a kit game, as in `g.command("play", { … })`. */
export interface Declaration {
  readonly kind: string;
  readonly name: string;
  readonly place: Place;
  readonly members: ReadonlyMap<string, Place>;
}

/** What the probes in a game's files stand for. A probe names its site by the index. */
export interface SiteTable {
  readonly sites: Site[];
  readonly declarations: Declaration[];
}

/** What a probe reports. */
export type Probe =
  /** A statement begins; an expression on a later line of it does. */
  | "statement"
  | "continuation"
  /** A call or a pass through a loop begins, with its variables; either one ends; it ends by a throw. */
  | "call"
  | "pass"
  | "leave"
  | "throw"
  /** A declaration has made its variables; an assignment its value. */
  | "declare"
  | "assign"
  /** The object and the computed key of the `read` or `test` that follows at the same site. */
  | "object"
  | "key"
  | "read"
  | "test"
  | "return";

export type ProbeListener = (probe: Probe, site: number, value: unknown) => void;

let listener: ProbeListener | undefined;

/** Must come before any probed code runs. A probe hands back its value untouched. */
export function installProbes(): void {
  Reflect.set(globalThis, PROBES, (probe: Probe, site: number, value: unknown): unknown => {
    listener?.(probe, site, value);
    return value;
  });
}

/** Hears every probe that a job runs. */
export function listening<Result>(hear: ProbeListener, job: () => Result): Result {
  listener = hear;
  try {
    return job();
  } finally {
    listener = undefined;
  }
}
