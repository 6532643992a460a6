import { repeatFor } from "@turnlog/base";
import { Stream, versionAdvice } from "@turnlog/engine/internal";
import { Playhead } from "../inspect/playhead.ts";
import { collect, type Scan } from "../inspect/scan.ts";
import { asRecordTimeline, type RecordTimeline } from "../record-timeline.ts";
import type { Timeline } from "../timeline.ts";
import { type Difference, endless, type Finding, isEndless } from "./difference.ts";
import { verifyEnding } from "./ending.ts";
import { InvariantWatch } from "./invariants.ts";
import { verifyStart } from "./start.ts";
import { positionAfter, type VerifiedState, verifyStep } from "./step.ts";

/** How long one step may take, here and in `check`, unless the user says otherwise. */
export const DEFAULT_STEP_TIMEOUT_MS = 2000;
/** Short, since the viewer draws between slices. */
const SLICE_MS = 10;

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
  /** A step that takes longer, twice in a row, is taken to loop for ever. By default 2,000. A browser cannot stop one. */
  readonly stepTimeoutMs?: number;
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
export function* scanDifferences(timeline: Timeline, options: VerifyOptions = {}): Scan<Difference> {
  const { stateOnly = false, stepTimeoutMs = DEFAULT_STEP_TIMEOUT_MS } = options;
  const recorded = asRecordTimeline(timeline);
  const { length, record } = recorded;
  const invariants = new InvariantWatch(recorded.game);
  // The closing line counts as one more step here.
  let [next, last, stalled] = [0, record.ending ? length + 1 : length, -1];
  let steps = findingsFrom(recorded, next, invariants, stateOnly);
  while (next <= last) {
    const found: Difference[] = [];
    const take = (findings: readonly Finding[] = []): boolean => {
      for (const finding of findings) {
        const difference = { step: Math.min(next, length), ...finding };
        // A loop in an inherited step fails nothing, so the steps after it must still be decided.
        const isLast = next < length && isEndless(finding) && !isInherited(timeline, difference);
        found.push(
          isLast ? { ...difference, message: `${finding.message} The later steps are not decided again.` } : difference,
        );
        if (isLast) last = next;
      }
      return ++next <= last;
    };
    if (!repeatFor(SLICE_MS, stepTimeoutMs, () => take(steps.next().value))) {
      // A busy or sleeping machine can outlast any timeout once.
      if (stalled === next) take([hangAt(recorded, next, stepTimeoutMs)]);
      else stalled = next;
      steps = findingsFrom(recorded, next, invariants, stateOnly);
    }
    yield { step: Math.min(next - 1, length), found };
  }
}

/** The findings of each step from `first` on, and then those of the closing line. */
function* findingsFrom(
  timeline: RecordTimeline,
  first: number,
  invariants: InvariantWatch,
  stateOnly: boolean,
): Generator<Finding[], undefined> {
  const { game, record, length } = timeline;
  const from = Math.max(0, first - 1);
  const [before, after] = [new Playhead(timeline, from), new Playhead(timeline, from)];
  const dice = new StreamCursor();
  let draws = from === 0 ? 0 : timeline.step(from).draws;
  const stateAfter = (step: number): VerifiedState => {
    const base = timeline.baseAt(step);
    const stream = dice.at(base.seed, base.step === step ? base.draws : draws);
    return { game, players: record.header.names.length, state: before.state, stream };
  };

  if (first === 0) yield [...verifyStart(timeline), ...invariants.seeState(before.state), ...hashFindings(timeline, 0)];
  for (let number = from + 1; number <= length; number++) {
    const step = timeline.step(number);
    const { player, command, events } = step;
    after.fold(events);
    yield [
      ...verifyStep(stateAfter(number - 1), step, after.state, stateOnly),
      // Step invariants speak of today's events, which the recorded ones then are not.
      ...(stateOnly ? [] : invariants.seeStep({ before: before.state, player, command, events, after: after.state })),
      ...invariants.seeState(after.state),
      ...hashFindings(timeline, number),
    ];
    after.rebase(number);
    before.advance(step);
    draws = step.draws;
  }
  if (record.ending) yield verifyEnding(stateAfter(length), record.ending, timeline);
}

function hangAt({ length, record }: RecordTimeline, step: number, timeoutMs: number): Finding {
  const [path, recorded] =
    step === 0
      ? ["state", null]
      : step <= length
        ? ["command", record.step(step).command]
        : ["end", { command: null, ...record.ending }];
  const message = describeHang(timeoutMs);
  return endless({ kind: "error", path, recorded, now: { error: message }, message });
}

export function describeHang(timeoutMs: number): string {
  return `A rule did not return within ${timeoutMs} ms. If it is only slow, raise stepTimeoutMs (--step-timeout).`;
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
