import { formatPath, messageOf, type Path } from "@turnlog/base";
import type { Span } from "@turnlog/engine";
import type { Cause } from "@turnlog/record";
import { briefly, scanCauses } from "@turnlog/record/internal";
import { countUpTo } from "../steps.ts";
import { BackgroundScan } from "./background-scan.ts";
import type { Tool, ToolContext } from "./tool.ts";

/** Jumps from a field to the event that last changed it, and from there to the change before. */
export class LastChange implements Tool {
  #name = "";
  #scan: BackgroundScan<Cause> | undefined;
  #isWaiting = false;
  /** Where the last jump led. */
  #landing = "";

  constructor(private readonly context: ToolContext) {}

  jump(path: Path): void {
    const { opened, viewer, step, event } = this.context.viewpoint;
    if (!opened.timeline) return;
    // An index names the item that is there now. After a jump it is still that one, though it may have had another index.
    const isSame = formatPath(path) === this.#name && this.#landing === `${step} ${event}`;
    if (!isSame || !this.#scan || this.#scan.reached < step) {
      this.close();
      this.#name = formatPath(path);
      const causes = scanCauses(opened.timeline, path, {
        viewer,
        at: { step, events: event === undefined ? event : event + 1 },
      });
      this.#scan = new BackgroundScan(causes, () => this.#settle());
    }
    this.#isWaiting = true;
    this.#settle();
  }

  /** Says whether there was a jump to give up. */
  cancel(): boolean {
    const wasWaiting = this.#isWaiting;
    if (wasWaiting) this.close();
    return wasWaiting;
  }

  restart(): void {
    this.close();
  }

  close(): void {
    this.#scan?.cancel();
    this.#scan = undefined;
    this.#isWaiting = false;
  }

  status(): Span[] {
    if (!this.#isWaiting || !this.#scan) return [];
    return [{ text: `looking back ${this.#scan.progress(this.context.viewpoint.step)}, Esc cancels`, color: "green" }];
  }

  #settle(): void {
    const { viewpoint, notices, host } = this.context;
    const { step, event = Number.POSITIVE_INFINITY } = viewpoint;
    const scan = this.#scan;
    if (!scan || !this.#isWaiting) return;
    host.redraw();
    if (scan.isRunning && scan.reached < step) return;
    let count = countUpTo(scan.steps, step);
    while (count > 0 && scan.found[count - 1].step === step && scan.found[count - 1].index >= event) count--;
    const cause = scan.found[count - 1];
    // Whether the path exists at all is known only at the end.
    if (scan.isRunning && scan.found.length === 0) return;
    this.#isWaiting = false;
    if (scan.failure) notices.complain(messageOf(scan.failure.error));
    else if (!cause) notices.tell(`Nothing changed ${this.#name} before this.`);
    else {
      viewpoint.seek(cause.step, cause.index);
      this.#landing = `${viewpoint.step} ${viewpoint.event}`;
      const change = `${this.#name}: ${briefly(cause.before)} → ${briefly(cause.after)}, by ${cause.event.type}`;
      notices.tell(viewpoint.viewer === "all" ? `${change} (x shows the line)` : change);
    }
  }
}
