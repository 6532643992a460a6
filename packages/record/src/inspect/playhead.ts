import { copy } from "@turnlog/base";
import type { Step, Tagged } from "@turnlog/engine";
import { foldInPlace } from "@turnlog/engine/internal";
import { asRecordTimeline, type RecordTimeline } from "../record-timeline.ts";
import type { Timeline } from "../timeline.ts";

/** One state, folded forwards through a whole record in place. */
export class Playhead {
  state: object;
  readonly #timeline: RecordTimeline;

  /** It begins after `step`. */
  constructor(timeline: Timeline, step = 0) {
    this.#timeline = asRecordTimeline(timeline);
    this.state = timeline.stateAt(step);
  }

  /** Takes the next step. */
  advance({ step, events }: Step): void {
    this.fold(events);
    this.rebase(step);
  }

  /** Takes some of the next step's events. After the last of them, call `rebase`. */
  fold(events: readonly Tagged[]): void {
    foldInPlace(this.#timeline.game, this.state, events);
  }

  /** Takes the state that a fork stored after this step, if one did, and says so. */
  rebase(step: number): boolean {
    const base = this.#timeline.baseAt(step);
    if (base.step === step) this.state = copy(base.state);
    return base.step === step;
  }
}
