import type { Scan } from "#record";
import { Survey } from "./survey.ts";

const PAUSE_MS = 500;

/** A survey of a record that may grow. The old findings stand until a new pass has come to its end. */
export class LiveSurvey<Item extends { readonly step: number } | number> {
  current: Survey<Item>;
  #newer: Survey<Item> | undefined;
  #timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly scan: () => Scan<Item>,
    private readonly report: () => void,
  ) {
    this.current = new Survey(scan(), report);
  }

  catchUp(): void {
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined;
      // A pass that is under way runs on into the new steps.
      if (this.current.isRunning || this.#newer?.isRunning) return;
      const newer = new Survey(this.scan(), () => {
        if (newer.isRunning) return;
        this.current = newer;
        this.report();
      });
      this.#newer = newer;
    }, PAUSE_MS);
  }

  cancel(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.current.cancel();
    this.#newer?.cancel();
  }
}
