import type { Fault, Faults } from "../faults.ts";
import { divergenceIn } from "../laws/replays.ts";
import type { Runner } from "../runner.ts";
import { isSameFault, type RunFinding } from "../script.ts";
import { retry, scriptOf } from "./retry.ts";

/** Finding the cause of a leak plays its step hundreds of times, so it may take so many timeouts. */
const EXPLAINING_TIMEOUTS = 3;

/** A finding, and whether it is worth shrinking. One that does not show when its match is played again is not. */
interface Diagnosis {
  readonly finding: RunFinding;
  readonly canShrink: boolean;
}

/** Several faults may turn out to be one: rules that are not deterministic. */
export async function diagnoseAll(
  runner: Runner,
  seen: readonly Fault[],
  faults: Faults,
  signal: AbortSignal | undefined,
): Promise<(Fault & Diagnosis)[]> {
  const found: (Fault & Diagnosis)[] = [];
  for (const fault of seen) {
    const diagnosis = faults.isAllowed(fault.finding)
      ? undefined
      : await runner.sandbox.until(signal, () => diagnose(runner, fault.finding));
    // To allow `determinism` is not to allow whatever else broke, only because it did not break again.
    const isExcuse = diagnosis && !diagnosis.canShrink && faults.isAllowed(diagnosis.finding);
    const diagnosed = { ...fault, canShrink: false, ...(isExcuse ? undefined : diagnosis) };
    if (!found.some(({ finding }) => isSameFault(finding, diagnosed.finding))) found.push(diagnosed);
  }
  return found;
}

/** The finding again, with the hidden differences in its story narrowed down to those that matter. */
export async function explained(
  runner: Runner,
  finding: RunFinding,
  signal: AbortSignal | undefined,
): Promise<RunFinding> {
  if (finding.law !== "secrecy" && finding.law !== "opened-answers") return finding;
  const { sandbox } = runner;
  const options = { explains: true, timeoutMs: EXPLAINING_TIMEOUTS * sandbox.stepTimeoutMs };
  const again = await sandbox.until(signal, () => retry(runner, finding, scriptOf(finding), options));
  return again && isSameFault(again, finding) ? again : finding;
}

/** Rules that are not deterministic can seem to break any law, so that is ruled out before another is blamed. */
async function diagnose(runner: Runner, seen: RunFinding): Promise<Diagnosis> {
  const { law, inspection } = seen;
  // Variety is judged over the whole check, and some hangs could be shrunk only by waiting out every timeout.
  if (law === "imagine-varies" || seen.isHang || (law === "no-hang" && inspection))
    return { finding: seen, canShrink: false };
  // A hang has been seen twice already, and two versions that differ may both be at fault.
  if (law === "no-hang" || law === "same-game") return { finding: seen, canShrink: true };
  // Chance in `reduce` parts the state from its fold, at the same step.
  const divergence = law === "state-from-events" && !inspection ? await divergenceIn(runner.sandbox, seen) : undefined;
  const finding = divergence?.steps.length === seen.steps.length ? divergence : seen;
  const again = await retry(runner, finding, scriptOf(finding));
  if (again?.law === finding.law) return { finding: again, canShrink: true };
  if (finding.law === "determinism" || law === "no-sharing" || inspection) return { finding, canShrink: false };
  const message = `One playing broke "${law}", but the same match played again did not. ${finding.message}`;
  return { finding: { ...finding, law: "determinism", subject: undefined, message }, canShrink: false };
}
