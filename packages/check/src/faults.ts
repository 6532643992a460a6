import type { Law } from "./laws/laws.ts";
import type { RunFinding } from "./script.ts";
import { whyTooLittleVariety } from "./secrecy/secrets.ts";
import type { SecretTally } from "./secrecy/tally.ts";

/** A finding, and the run that it came from, if it came from one. */
export interface Fault {
  readonly finding: RunFinding;
  readonly run?: number;
  readonly setupSeed?: number;
}

/** What decides whether a flagged fault fails a check. */
export interface Strictness {
  readonly strict: boolean;
  readonly declaresReveals: boolean;
}

/** These fail only when the check is over: until then a real match may show their cause, or variety may turn up. */
const JUDGED_LAST: readonly Law[] = ["imagine", "no-hang", "imagine-varies"];

/** The faults that a check has met, and which of them fails it. */
export class Faults {
  readonly #strictness: Strictness;
  readonly #flagged = new Map<Law, Fault>();
  #fatal: Fault | undefined;

  constructor(strictness: Strictness) {
    this.#strictness = strictness;
  }

  /** Whether there is no point in going on. */
  get isDecided(): boolean {
    return this.#fatal !== undefined;
  }

  /** A fault that `isCertain` fails any check, and goes before one that its run only flagged. */
  add(fault: Fault, isCertain: boolean): void {
    const { law, steps } = fault.finding;
    if (isCertain) this.#fatal = fault;
    else if (this.#fails(law) && !JUDGED_LAST.includes(law)) this.#fatal ??= fault;
    else if (steps.length < (this.#flagged.get(law)?.finding.steps.length ?? Infinity)) this.#flagged.set(law, fault);
  }

  /** The fault that fails the check, or if there is none, those to advise of. */
  verdict(secrets: SecretTally): { fatal?: Fault; advised: Fault[] } {
    const sameGuess = whyTooLittleVariety(secrets);
    const flagged = [...this.#flagged.values()].flatMap((fault) => {
      if (fault.finding.law !== "imagine-varies") return [fault];
      return sameGuess ? [{ ...fault, finding: { ...fault.finding, message: sameGuess } }] : [];
    });
    const fatal = this.#fatal ?? flagged.find(({ finding }) => this.#fails(finding.law));
    return fatal ? { fatal, advised: [] } : { advised: flagged };
  }

  #fails(law: Law): boolean {
    const { strict, declaresReveals } = this.#strictness;
    if (law === "imagine" || law === "no-hang") return true;
    // Such a view may be right, and the event merely say less than it could.
    if (law === "view-hides") return false;
    return strict || (law === "secrecy" && declaresReveals);
  }
}
