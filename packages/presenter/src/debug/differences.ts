import { counted, messageOf } from "@turnlog/base";
import type { Span } from "@turnlog/engine";
import type { Difference } from "@turnlog/record";
import { scanDifferences } from "@turnlog/record/internal";
import { countUpTo, nextOf } from "../steps.ts";
import { BackgroundScan } from "./background-scan.ts";
import { type Tool, type ToolContext, withTimeline } from "./tool.ts";

/** Verifies the record while it is being watched, to mark the steps that today's rules decide otherwise. */
export class Differences implements Tool {
  #scan: BackgroundScan<Difference> | undefined;

  constructor(private readonly context: ToolContext) {
    this.restart();
  }

  get steps(): readonly number[] {
    return this.#scan?.steps ?? [];
  }

  jump(direction: -1 | 1): void {
    const { viewpoint, notices } = this.context;
    withTimeline(this.context, () => {
      const step = nextOf(this.steps, viewpoint.step, direction);
      const scan = this.#scan;
      if (viewpoint.loadError) notices.complain(viewpoint.loadError);
      else if (step !== undefined) viewpoint.seek(step);
      else if (!scan) notices.tell("Differences may give away secrets, so only the full view has them (v).");
      else if (scan.failure) notices.complain(messageOf(scan.failure.error));
      else if (scan.reached < viewpoint.length) notices.tell(`None so far: verified up to step ${scan.reached}.`);
      else if (this.steps.length === 0) notices.tell("Today's rules decide every step as it was recorded.");
      else notices.tell(`No ${direction === 1 ? "later" : "earlier"} step differs.`);
    });
  }

  /** Stops verifying, and says whether that was under way. */
  cancel(): boolean {
    const wasRunning = this.#scan?.isRunning ?? false;
    this.close();
    return wasRunning;
  }

  restart(): void {
    this.close();
    const { opened, viewer, loadError } = this.context.viewpoint;
    this.#scan =
      opened.timeline && viewer === "all" && !loadError
        ? new BackgroundScan(scanDifferences(opened.timeline), () => this.context.host.redraw())
        : undefined;
  }

  /** Verifying is the dearest scan, so a followed record gets another only when it is complete. */
  catchUp(): void {
    if (this.context.viewpoint.opened.record.ending) this.restart();
  }

  close(): void {
    this.#scan?.cancel();
  }

  /** What differs at the present step. */
  message(): Span[] | undefined {
    const { step } = this.context.viewpoint;
    const [first, end] = [countUpTo(this.steps, step - 1), countUpTo(this.steps, step)];
    if (!this.#scan || first === end) return undefined;
    const more = end - first > 1 ? ` (and ${end - first - 1} more)` : "";
    return [{ text: `! ${this.#scan.found[first].message}${more}`, color: "red" }];
  }

  status(): Span[] {
    if (this.context.viewpoint.loadError) return [{ text: "! the changed game cannot be used (d)", color: "red" }];
    if (this.#scan?.isRunning && this.#scan.reached >= 0) {
      return [{ text: `verifying ${this.#scan.progress(this.context.viewpoint.length)}`, dim: true }];
    }
    if (this.steps.length === 0) return [];
    return [{ text: `! ${counted(this.steps.length, "difference")} from today's rules (d)`, color: "red" }];
  }
}
