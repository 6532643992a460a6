import type { Step } from "@turnlog/engine";
import { Stream, versionAdvice } from "@turnlog/engine/internal";
import { Playhead } from "../inspect/playhead.ts";
import { collect, type Scan, scanSteps } from "../inspect/scan.ts";
import { asRecordTimeline, type RecordTimeline } from "../record-timeline.ts";
import type { Timeline } from "../timeline.ts";
import type { Difference, Finding } from "./difference.ts";
import { verifyEnding } from "./ending.ts";
import { InvariantWatch } from "./invariants.ts";
import { verifyStart } from "./start.ts";
import { isEndless, positionAfter, type VerifiedState, verifyStep } from "./step.ts";

/** How a record stands under today's rules. */
export interface Verification {
  /** Whether there are no `differences`. */
  readonly ok: boolean;
  /** Where today's rules and the record disagree, in the order of the steps. */
  readonly differences: readonly Difference[];
  /** In a fork made under today's rules, the differences in the steps that it took over from other rules. */
  readonly inherited: readonly Difference[];
}

/** What `verify` compares. */
export interface VerifyOptions {
  /** Compares the state after each step in place of its events, for a refactoring that changes events alone. */
  readonly stateOnly?: boolean;
}

/** Decides each recorded command anew, from the recorded state and dice, and reports all that now differs. */
export function verify(timeline: Timeline, options: VerifyOptions = {}): Verification {
  const all = collect(scanDifferences(timeline, options));
  const differences = all.filter((difference) => !isInherited(timeline, difference));
  const inherited = all.filter((difference) => isInherited(timeline, difference));
  return { ok: differences.length === 0, differences, inherited };
}

/** Where today's rules decide one step, or with 0 the start, otherwise than the record. */
export function verifyOneStep(timeline: Timeline, step: number): Difference[] {
  if (step === 0) return verifyStart(asRecordTimeline(timeline)).map((finding) => ({ step, ...finding }));
  const after = timeline.stateAt(step, timeline.step(step).events.length);
  const findings = verifyStep(positionAfter(timeline, step - 1), timeline.step(step), after, false);
  return findings.map((finding) => ({ step, ...finding }));
}

/** Whether a difference lies in steps that the record itself says were played before today's rules took over. */
function isInherited(timeline: Timeline, { step, kind, path }: Difference): boolean {
  const recorded = asRecordTimeline(timeline);
  const isToday = ({ rulesVersion }: { rulesVersion: number }): boolean => rulesVersion === timeline.game.rulesVersion;
  const isAtEnd = path === "outcome" || path === "end";
  if (!isAtEnd && recorded.bases.some((base) => base.newRules && base.step >= step && isToday(base))) return true;
  if (kind === "hash" || isAtEnd || !isToday(recorded.baseAt(timeline.length))) return false;
  return !isToday(recorded.baseAt(step - 1));
}

/** `verify`, in slices, the inherited differences included. Their values are the full state's: show them to no seat. */
export function* scanDifferences(timeline: Timeline, { stateOnly = false }: VerifyOptions = {}): Scan<Difference> {
  const recorded = asRecordTimeline(timeline);
  const { game, record } = recorded;
  const [before, after] = [new Playhead(timeline), new Playhead(timeline)];
  const invariants = new InvariantWatch(game);
  const dice = new StreamCursor();
  let draws = 0;
  let hasLooped = false;

  const stateAfter = (step: number): VerifiedState => {
    const base = recorded.baseAt(step);
    const stream = dice.at(base.seed, base.step === step ? base.draws : draws);
    return { game, players: record.header.names.length, state: before.state, stream };
  };
  const at = (step: number, findings: readonly Finding[]): Difference[] =>
    findings.map((finding) => ({ step, ...finding }));
  const decideAgain = (step: Step): Finding[] => {
    if (hasLooped) return [];
    const findings = verifyStep(stateAfter(step.step - 1), step, after.state, stateOnly);
    // A loop in an inherited step fails nothing, so the steps after it must still be decided.
    hasLooped = findings.some((found) => isEndless(found) && !isInherited(timeline, { step: step.step, ...found }));
    return hasLooped
      ? [{ ...findings[0], message: `${findings[0].message} The later steps are not decided again.` }]
      : findings;
  };

  yield* scanSteps(
    timeline,
    (step, found) => {
      const { player, command, events } = step;
      after.fold(events);
      const findings = [
        ...decideAgain(step),
        // Step invariants speak of today's events, which the recorded ones then are not.
        ...(stateOnly ? [] : invariants.seeStep({ before: before.state, player, command, events, after: after.state })),
        ...invariants.seeState(after.state),
        ...hashFindings(recorded, step.step),
      ];
      for (const difference of at(step.step, findings)) found.push(difference);
      after.rebase(step.step);
      before.advance(step);
      draws = step.draws;
    },
    at(0, [...verifyStart(recorded), ...invariants.seeState(before.state), ...hashFindings(recorded, 0)]),
  );
  const last = timeline.length;
  if (record.ending) yield { step: last, found: at(last, verifyEnding(stateAfter(last), record.ending, timeline)) };
}

function hashFindings(timeline: RecordTimeline, step: number): Finding[] {
  const mismatch = timeline.mismatches.find((found) => found.step === step);
  if (!mismatch) return [];
  const { game } = timeline;
  const { rulesVersion } = timeline.baseAt(step - 1);
  const advice = rulesVersion === game.rulesVersion ? "" : ` ${versionAdvice(game, rulesVersion)}`;
  const message = `The events no longer add up to the recorded state: reduce has changed, or the file was edited.${advice}`;
  return [{ kind: "hash", path: "hash", recorded: mismatch.recorded, now: mismatch.now, message }];
}

/** Hands out a record's random stream at each recorded position, however many draws the step before it took today. */
class StreamCursor {
  #lent: Stream | undefined;
  // Never lent, so never ahead of the record: a stream can go back only by starting over.
  #anchor: Stream | undefined;

  at(seed: string, draws: number): Stream {
    if (this.#lent?.seed === seed && this.#lent.draws === draws) return this.#lent;
    if (this.#anchor?.seed !== seed || this.#anchor.draws > draws) this.#anchor = new Stream(seed, draws);
    while (this.#anchor.draws < draws) this.#anchor.float();
    this.#lent = this.#anchor.copyAt();
    return this.#lent;
  }
}
