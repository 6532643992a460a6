import { type Narration, narrate, type Scene, sceneOf, type Tagged, type Viewer } from "@turnlog/engine";
import { lensOf, narrateRaw } from "@turnlog/engine/internal";
import type { MatchRecord, Timeline } from "@turnlog/record";
import { inspectionLens } from "@turnlog/record/internal";
import type { BeforeAndAfter } from "../debug/state-outline.ts";
import { clamp, nextOf } from "../steps.ts";
import { lastScene } from "../wording.ts";

/** A record, with its timeline if its game is at hand. */
export interface OpenedRecord {
  readonly record: MatchRecord;
  readonly timeline?: Timeline | undefined;
}

/** A place in a record, and all that one viewer may see from there. */
export class Viewpoint {
  step = 0;
  /** The index of the event in hand while a step is being taken apart. */
  event: number | undefined;
  /** Why the game's files, which have changed, cannot be used. The timeline is then of the rules before the change. */
  loadError: string | undefined;

  constructor(
    public opened: OpenedRecord,
    public viewer: Viewer,
  ) {}

  get length(): number {
    return this.opened.record.length;
  }

  get isAtEnd(): boolean {
    return this.step === this.length;
  }

  seek(step: number, event?: number): void {
    this.step = clamp(step, 0, this.length);
    this.event = event;
  }

  /** To the next or the last event that the viewer sees, going on into the next step or the one before. */
  moveByEvent(direction: -1 | 1): void {
    const edge = direction === 1 ? 0 : -1;
    const seen = this.seenEvents().map(({ index }) => index);
    const next = this.event === undefined ? seen.at(edge) : nextOf(seen, this.event, direction);
    if (next !== undefined) this.event = next;
    else if (direction === 1 && this.isAtEnd) this.event = undefined;
    else {
      this.seek(this.step + direction);
      this.event = this.seenEvents().at(edge)?.index;
    }
  }

  moveByTurn(direction: -1 | 1): void {
    const ends = this.opened.timeline?.turnEnds;
    this.seek(ends ? (nextOf(ends, this.step, direction) ?? direction * this.length) : this.#endOfRun(direction));
  }

  /** The events of the present step that the viewer sees, each with its index in the step. */
  seenEvents(): { index: number; event: Tagged }[] {
    const { record, timeline } = this.opened;
    if (this.step === 0) return [];
    return (timeline ?? record).step(this.step).events.flatMap((full, index) => {
      const event = timeline ? lensOf(timeline.game, this.viewer).event(full) : full;
      return event ? [{ index, event }] : [];
    });
  }

  scene(): Scene | undefined {
    const { timeline } = this.opened;
    if (!timeline?.game.scene) return undefined;
    const events = this.step === 0 ? [] : timeline.step(this.step).events.slice(0, this.#eventCount);
    const before = (): object => timeline.stateAt(Math.max(0, this.step - 1));
    const scene = sceneOf(timeline.game, timeline.stateAt(this.step, this.#eventCount), this.viewer, events, before);
    return this.isAtEnd ? lastScene(scene, timeline.record.ending) : scene;
  }

  /** The view before and after the step or event in hand. */
  states(): BeforeAndAfter<object> {
    const { timeline } = this.opened;
    if (!timeline) return { before: {}, after: {} };
    const lens = inspectionLens(timeline, this.viewer);
    return {
      before: lens.state(timeline.stateAt(this.step, this.event ?? 0)),
      after: lens.state(timeline.stateAt(this.step, this.#eventCount)),
    };
  }

  narrate(step: number): Narration {
    const { record, timeline } = this.opened;
    if (!timeline) return narrateRaw(record.step(step));
    return narrate(timeline.game, timeline.stateAt(step - 1), timeline.step(step), this.viewer);
  }

  get #eventCount(): number | undefined {
    return this.event === undefined ? undefined : this.event + 1;
  }

  /** Without the game, a turn is a run of steps by one seat. */
  #endOfRun(direction: -1 | 1): number {
    const { record } = this.opened;
    let step = this.step + direction;
    while (step > 0 && step < this.length && record.step(step).player === record.step(step + 1).player)
      step += direction;
    return step;
  }
}
