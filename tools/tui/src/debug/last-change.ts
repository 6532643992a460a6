import type { Cause } from "turnlog/record";
import { formatPath, messageOf, type Path } from "#engine";
import { briefly, scanCauses } from "#record";
import { countUpTo } from "../replay/viewpoint.ts";
import { type Row, run } from "../text/row.ts";
import { Survey } from "./survey.ts";
import type { Bench, Tool } from "./tool.ts";

/** Jumps from a field to the event that last changed it, and from there to the change before. */
export class LastChange implements Tool {
  #name = "";
  #survey: Survey<Cause> | undefined;
  #isWaiting = false;

  constructor(private readonly bench: Bench) {}

  jump(path: Path): void {
    const { reel, viewer, step } = this.bench.viewpoint;
    if (!reel.timeline) return;
    if (formatPath(path) !== this.#name || !this.#survey || this.#survey.reached < step) {
      this.close();
      this.#name = formatPath(path);
      this.#survey = new Survey(scanCauses(reel.timeline, path, { viewer }), () => this.#settle());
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
    this.#survey?.cancel();
    this.#survey = undefined;
    this.#isWaiting = false;
  }

  status(): Row {
    if (!this.#isWaiting || !this.#survey) return [];
    return [run(`looking back ${this.#survey.progress(this.bench.viewpoint.step)}, Esc cancels`, { color: "green" })];
  }

  #settle(): void {
    const { viewpoint, foreground, shell } = this.bench;
    const { step, event = Number.POSITIVE_INFINITY } = viewpoint;
    const survey = this.#survey;
    if (!survey || !this.#isWaiting) return;
    shell.redraw();
    if (survey.isRunning && survey.reached < step) return;
    let count = countUpTo(survey.steps, step);
    while (count > 0 && survey.found[count - 1].step === step && survey.found[count - 1].index >= event) count--;
    const cause = survey.found[count - 1];
    // Whether the path exists at all is known only at the end.
    if (survey.isRunning && survey.found.length === 0) return;
    this.#isWaiting = false;
    if (survey.failure) foreground.complain(messageOf(survey.failure.error));
    else if (!cause) foreground.tell(`Nothing changed ${this.#name} before this.`);
    else {
      viewpoint.seek(cause.step, cause.index);
      foreground.tell(`${this.#name}: ${briefly(cause.before)} → ${briefly(cause.after)}, by ${cause.event.type}`);
    }
  }
}
