import { counted, typesOf } from "@turnlog/base";
import type { Game } from "@turnlog/engine";
import { addSecrets, emptySecretTally, type SecretTally } from "./secrecy/tally.ts";
import { type PlayedOut, Sides } from "./sides.ts";

/** What a check reached. */
export interface Coverage {
  /** How often each type of command was played. A type that never was has a 0. */
  readonly commands: Readonly<Record<string, number>>;
  /** How often each type of event was emitted. A type that never was has a 0. */
  readonly events: Readonly<Record<string, number>>;
  /** How often each refusal code was given. */
  readonly refusals: Readonly<Record<string, number>>;
  /** The event types in the schema that never occurred. */
  readonly neverEmitted: readonly string[];
  /** How many steps the runs took. */
  readonly depth: { readonly min: number; readonly median: number; readonly max: number };
  /** How many runs reached an outcome. */
  readonly finished: number;
  /** How many runs were cut at the cap on steps. */
  readonly cut: number;
  /** The lines of the game's files with code that no run reached. Only the command line measures it, and only in a pass. */
  readonly unreached?: readonly UnreachedLine[];
}

/** A line with code that was never run. */
export interface UnreachedLine {
  /** From the working folder. */
  readonly file: string;
  /** Counts from 1. */
  readonly line: number;
}

type Counts = Map<string, number>;

/** What one run reached. */
export interface CoverageTally {
  readonly commands: Counts;
  readonly events: Counts;
  readonly refusals: Counts;
  steps: number;
  end: "finished" | "cut" | "failed";
  /** How it ended, if it was played out. */
  ending?: PlayedOut;
  /** What went wrong with one of the game's bots. */
  botFault?: string;
  /** Why the run was given up, if that was not for what is being looked for. */
  abandoned?: string;
  secrets?: SecretTally;
  /** The kinds of step that it had, as inspections tell them apart. */
  kinds?: ReadonlySet<string>;
}

export function emptyTally(): CoverageTally {
  return { commands: new Map(), events: new Map(), refusals: new Map(), steps: 0, end: "failed" };
}

export function count<Key>(counts: Map<Key, number>, key: Key, amount = 1): void {
  counts.set(key, (counts.get(key) ?? 0) + amount);
}

/** The sum of a check's runs. */
export class Totals {
  runs = 0;
  steps = 0;
  readonly secrets = emptySecretTally();
  readonly #sum = emptyTally();
  readonly #depths: number[] = [];
  readonly #ends = { finished: 0, cut: 0, failed: 0 };
  readonly #sides: Sides | undefined;

  constructor({ schemas, teams }: Game) {
    this.#sides = teams ? undefined : new Sides();
    for (const type of typesOf(schemas.command)) count(this.#sum.commands, type, 0);
    for (const type of typesOf(schemas.event)) count(this.#sum.events, type, 0);
  }

  add(tally: CoverageTally): void {
    this.runs++;
    this.steps += tally.steps;
    this.#ends[tally.end]++;
    this.#sum.botFault ??= tally.botFault;
    this.#sum.abandoned ??= tally.abandoned;
    if (tally.secrets) addSecrets(this.secrets, tally.secrets);
    if (tally.ending) this.#sides?.add(tally.ending);
    this.#depths.push(tally.steps);
    for (const kind of ["commands", "events", "refusals"] as const) {
      for (const [name, amount] of tally[kind]) count(this.#sum[kind], name, amount);
    }
  }

  get coverage(): Coverage {
    const { commands, events, refusals } = this.#sum;
    const mostFirst = (counts: Counts): Record<string, number> =>
      Object.fromEntries([...counts].sort(([, left], [, right]) => right - left));
    const depths = this.#depths.toSorted((left, right) => left - right);
    const depthAt = (rank: number): number => depths[rank - 1] ?? 0;
    return {
      commands: mostFirst(commands),
      events: mostFirst(events),
      refusals: mostFirst(refusals),
      neverEmitted: [...events.keys()].filter((type) => events.get(type) === 0),
      depth: { min: depthAt(1), median: depthAt(Math.ceil(this.runs / 2)), max: depthAt(this.runs) },
      finished: this.#ends.finished,
      cut: this.#ends.cut,
    };
  }

  /** What a pass does not vouch for. */
  warnings(maxSteps: number): string[] {
    const { finished, cut, failed } = this.#ends;
    const neverEnded = `No run reached the end of a game: each was cut at ${counted(maxSteps, "step")}.`;
    const unchecked = "The ending is unchecked, and the game may never end.";
    const warnings = [
      cut > 0 && finished + failed === 0 ? `${neverEnded} ${unchecked}` : undefined,
      this.#sides?.warning(),
    ];
    return [...warnings.filter((warning) => warning !== undefined), ...this.faults];
  }

  /** What went wrong in runs without being what was looked for. */
  get faults(): string[] {
    return [this.#sum.botFault, this.#sum.abandoned].filter((fault) => fault !== undefined);
  }
}
