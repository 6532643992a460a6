import { afterPendingEvents } from "@turnlog/base";
import type { Scan } from "@turnlog/record/internal";

const SLICE_MS = 4;
// Counted in time spent scanning, so that a slow terminal cannot starve a scan with its redraws.
const REPORT_MS = 150;

/** Runs a scan between key presses, and keeps what it finds. */
export class BackgroundScan<Item extends { readonly step: number } | number> {
  /** In the order of the steps. */
  readonly found: Item[] = [];
  /** The step of each thing found. */
  readonly steps: number[] = [];
  /** All that lies up to this step has been found. */
  reached = -1;
  /** What the scan threw, if it did. */
  failure: { readonly error: unknown } | undefined;
  isRunning = true;
  #unreportedMs = 0;

  /** `report` is called now and then while the scan runs, and once when it has ended. */
  constructor(
    private readonly scan: Scan<Item>,
    private readonly report: () => void,
  ) {
    afterPendingEvents(() => this.#work());
  }

  cancel(): void {
    this.isRunning = false;
  }

  /** How far it has come, as in "40%". */
  progress(length: number): string {
    return `${Math.floor((100 * Math.max(0, this.reached)) / Math.max(1, length))}%`;
  }

  #work(): void {
    if (!this.isRunning) return;
    const start = performance.now();
    const isDone = this.#scanUntil(start + SLICE_MS);
    this.isRunning = !isDone;
    if (!isDone) afterPendingEvents(() => this.#work());
    this.#unreportedMs += performance.now() - start;
    if (!isDone && this.#unreportedMs < REPORT_MS) return;
    this.#unreportedMs = 0;
    this.report();
  }

  #scanUntil(deadline: number): boolean {
    try {
      do {
        const { done, value } = this.scan.next();
        if (done) return true;
        for (const item of value.found) {
          this.found.push(item);
          this.steps.push(typeof item === "number" ? item : item.step);
        }
        this.reached = value.step;
      } while (performance.now() < deadline);
      return false;
    } catch (error) {
      this.failure = { error };
      return true;
    }
  }
}
