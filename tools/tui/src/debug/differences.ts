import type { Difference } from "turnlog/record";
import { counted, messageOf } from "#engine";
import { scanDifferences } from "#record";
import { countUpTo, nextOf } from "../replay/viewpoint.ts";
import { DIM, type Row, run } from "../text/row.ts";
import { Survey } from "./survey.ts";
import { type Bench, type Tool, withTimeline } from "./tool.ts";

/** Verifies the record while it is being watched, to mark the steps that today's rules decide otherwise. */
export class Differences implements Tool {
  #survey: Survey<Difference> | undefined;

  constructor(private readonly bench: Bench) {
    this.restart();
  }

  get steps(): readonly number[] {
    return this.#survey?.steps ?? [];
  }

  jump(direction: -1 | 1): void {
    const { viewpoint, foreground } = this.bench;
    withTimeline(this.bench, () => {
      const step = nextOf(this.steps, viewpoint.step, direction);
      const survey = this.#survey;
      if (step !== undefined) viewpoint.seek(step);
      else if (!survey) foreground.tell("Differences may give away secrets, so only the full view has them (v).");
      else if (survey.failure) foreground.complain(messageOf(survey.failure.error));
      else if (survey.reached < viewpoint.length)
        foreground.tell(`None so far: verified up to step ${survey.reached}.`);
      else if (this.steps.length === 0) foreground.tell("Today's rules decide every step as it was recorded.");
      else foreground.tell(`No ${direction === 1 ? "later" : "earlier"} step differs.`);
    });
  }

  /** Stops verifying, and says whether that was under way. */
  cancel(): boolean {
    const wasRunning = this.#survey?.isRunning ?? false;
    this.close();
    return wasRunning;
  }

  restart(): void {
    this.close();
    const { reel, viewer } = this.bench.viewpoint;
    this.#survey =
      reel.timeline && viewer === "all"
        ? new Survey(scanDifferences(reel.timeline), () => this.bench.shell.redraw())
        : undefined;
  }

  /** Verifying is the dearest scan, so a followed record gets another only when it is complete. */
  catchUp(): void {
    if (this.bench.viewpoint.reel.record.ending) this.restart();
  }

  close(): void {
    this.#survey?.cancel();
  }

  /** What differs at the present step. */
  message(): Row | undefined {
    const { step } = this.bench.viewpoint;
    const [first, end] = [countUpTo(this.steps, step - 1), countUpTo(this.steps, step)];
    if (!this.#survey || first === end) return undefined;
    const more = end - first > 1 ? ` (and ${end - first - 1} more)` : "";
    return [run(`! ${this.#survey.found[first].message}${more}`, { color: "red" })];
  }

  status(): Row {
    if (this.#survey?.isRunning && this.#survey.reached >= 0) {
      return [run(`verifying ${this.#survey.progress(this.bench.viewpoint.length)}`, DIM)];
    }
    if (this.steps.length === 0) return [];
    return [run(`! ${counted(this.steps.length, "difference")} from today's rules (d)`, { color: "red" })];
  }
}
