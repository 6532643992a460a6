import { InputError, quote, suggest } from "@turnlog/base";
import type { Game } from "@turnlog/engine";
import { isOwn, LAWS, type Law } from "./laws/laws.ts";
import { isSameFault, type RunFinding } from "./script.ts";
import { whyTooLittleVariety } from "./secrecy/secrets.ts";
import type { SecretTally } from "./secrecy/tally.ts";

/** A finding, and the run that it came from, if it came from one. */
export interface Fault {
  readonly finding: RunFinding;
  readonly run?: number;
  readonly setupSeed?: number;
}

const NEVER_ALLOWED: readonly string[] = ["invariant", "step-invariant", "no-hang", "same-game", "unreached"];

/** The different faults that a check has met, in the order in which it met them. */
export class Faults {
  readonly #allowed: readonly string[];
  readonly #faults: Fault[] = [];

  /** Throws an `InputError` unless each of `allowed` is a law of this game. */
  constructor({ invariants = {}, stepInvariants = {} }: Game, allowed: readonly Law[]) {
    const laws = [
      ...Object.keys(invariants).map((name) => `invariant: ${name}`),
      ...Object.keys(stepInvariants).map((name) => `step-invariant: ${name}`),
      ...Object.keys(LAWS).filter((law) => !NEVER_ALLOWED.includes(law)),
    ];
    if (!Array.isArray(allowed)) throw new InputError('The option allow takes a list of laws, such as ["keys"].');
    for (const law of allowed.filter((one) => !laws.includes(one))) {
      if (law === "no-hang")
        throw new InputError("A hang cannot be allowed. For slow rules, raise stepTimeoutMs (--step-timeout).");
      throw new InputError(`There is no law ${quote(law)} to allow. ${suggest(String(law), laws, "laws")}`);
    }
    this.#allowed = allowed;
  }

  /** How many faults will fail the check, whatever later runs show. */
  get count(): number {
    return this.#faults.filter(({ finding }) => !this.isAllowed(finding) && !isJudgedLast(finding)).length;
  }

  isAllowed({ law }: RunFinding): boolean {
    return this.#allowed.includes(law);
  }

  /** Takes the findings of one run. */
  add(findings: readonly RunFinding[], origin: Omit<Fault, "finding"> = {}): void {
    let isSpoiled = false;
    for (const finding of findings) {
      // No world can be imagined or drawn for a state that should not exist.
      if (isSpoiled && finding.inspection && finding.law !== "secrecy") continue;
      isSpoiled ||= isOwn(finding.law) && !this.isAllowed(finding);
      if (!this.#faults.some((known) => isSameFault(known.finding, finding))) this.#faults.push({ finding, ...origin });
    }
  }

  /** The faults to tell of, once the runs are over. */
  verdict(secrets: SecretTally): Fault[] {
    const real = this.#faults.filter(({ finding }) => !isJudgedLast(finding));
    const explained = [...this.#allowed, ...real.map(({ finding }) => finding.law)];
    const imagined = this.#faults.filter(
      ({ finding }) =>
        isSpeculative(finding) &&
        !explained.includes(finding.subject ?? "") &&
        !real.some((fault) => fault.finding.law === finding.law),
    );
    const message = whyTooLittleVariety(secrets);
    const guess = this.#faults.find(({ finding }) => finding.law === "imagine-varies");
    // One wrong `imagine` breaks many laws in the worlds that it makes.
    const ofEachLaw = imagined.filter(
      (fault) => fault === imagined.find(({ finding }) => finding.law === fault.finding.law),
    );
    return [...real, ...ofEachLaw, ...(guess && message ? [{ ...guess, finding: { ...guess.finding, message } }] : [])];
  }
}

/** Until the check is over, a real match may show the cause of these, or variety may turn up. */
function isJudgedLast(finding: RunFinding): boolean {
  return isSpeculative(finding) || finding.law === "imagine-varies";
}

/** Whether it is a law broken in a world that was only imagined. Its subject is then that law. */
function isSpeculative({ law, subject }: RunFinding): boolean {
  return (law === "imagine" || law === "no-hang") && subject !== undefined;
}
