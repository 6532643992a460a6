import { divergenceIn } from "../laws/replays.ts";
import type { Runner } from "../runner.ts";
import type { RunFinding } from "../script.ts";
import { retry, scriptOf } from "./retry.ts";

/** A finding, and whether it is worth shrinking. One that does not show when its match is played again is not. */
export interface Diagnosis {
  readonly finding: RunFinding;
  readonly canShrink: boolean;
}

/** Rules that are not deterministic can seem to break any law, so that is ruled out before another is blamed. */
export async function diagnose(runner: Runner, seen: RunFinding): Promise<Diagnosis> {
  const { law, sighting } = seen;
  // Variety is judged over the whole check, and some hangs could be shrunk only by waiting out every timeout.
  if (law === "imagine-varies" || seen.isHang || (law === "no-hang" && sighting))
    return { finding: seen, canShrink: false };
  // A hang has been seen twice already, and two versions that differ may both be at fault.
  if (law === "no-hang" || law === "same-game") return { finding: seen, canShrink: true };
  // Chance in `reduce` parts the state from its fold, at the same step.
  const divergence = law === "state-from-events" && !sighting ? await divergenceIn(runner.sandbox, seen) : undefined;
  const finding = divergence?.steps.length === seen.steps.length ? divergence : seen;
  const again = await retry(runner, finding, scriptOf(finding));
  if (again?.law === finding.law) return { finding: again, canShrink: true };
  if (finding.law === "determinism" || law === "no-sharing" || sighting) return { finding, canShrink: false };
  const message = `One playing broke "${law}", but the same match played again did not. ${finding.message}`;
  return { finding: { ...finding, law: "determinism", subject: undefined, message }, canShrink: false };
}
