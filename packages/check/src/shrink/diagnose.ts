import { Violation } from "../laws/laws.ts";
import { ReplayCheck } from "../laws/replays.ts";
import type { Runner } from "../runner.ts";
import type { Sandbox } from "../sandbox/sandbox.ts";
import type { RunFinding } from "../script.ts";
import { retry, scriptOf } from "./retry.ts";

/** A finding, and whether playing its match again shows it again. One that does not cannot be shrunk. */
export interface Diagnosis {
  readonly finding: RunFinding;
  readonly repeats: boolean;
}

/** Rules that are not deterministic can seem to break any law, so that is ruled out before another is blamed. */
export async function diagnose(runner: Runner, seen: RunFinding): Promise<Diagnosis> {
  // A hang has been seen twice already, and a shared constant, once changed, spoils every later playing.
  if (seen.law === "no-hang") return { finding: seen, repeats: true };
  const finding = seen.law === "no-sharing" ? seen : ((await divergenceIn(runner.sandbox, seen)) ?? seen);
  const again = await retry(runner, finding, scriptOf(finding));
  // The same inspection, made at an earlier step, may find another fault first.
  if (again && (again.law === finding.law || again.sighting)) return { finding: again, repeats: true };
  if (finding.law === "determinism" || finding.law === "no-sharing") return { finding, repeats: false };
  const message = `One playing broke "${finding.law}", but the same match played again did not. ${finding.message}`;
  return { finding: { ...finding, law: "determinism", message }, repeats: false };
}

async function divergenceIn(sandbox: Sandbox, finding: RunFinding): Promise<RunFinding | undefined> {
  if (finding.law === "determinism" || !finding.start) return undefined;
  const replay = new ReplayCheck(sandbox, finding);
  try {
    await sandbox.run(replay.check("determinism"));
  } catch (error) {
    if (!(error instanceof Violation)) throw error;
    const [moves, steps] = [finding.moves.slice(0, replay.step), finding.steps.slice(0, replay.step)];
    const { law, message } = error;
    return { ...finding, law, message, stack: undefined, stage: "replay", moves, steps, attempts: [] };
  }
}
