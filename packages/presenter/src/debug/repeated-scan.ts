import type { Scan } from "@turnlog/record/internal";
import { BackgroundScan } from "./background-scan.ts";

const PAUSE_MS = 500;

/** A scan of a record that may grow. The old findings stand until a new pass has come to its end. */
export class RepeatedScan<Item extends { readonly step: number } | number> {
  current: BackgroundScan<Item>;
  #newer: BackgroundScan<Item> | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly scan: () => Scan<Item>,
    private readonly report: () => void,
  ) {
    this.current = new BackgroundScan(scan(), report);
  }

  catchUp(): void {
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined;
      // A pass that is under way runs on into the new steps.
      if (this.current.isRunning || this.#newer?.isRunning) return;
      const newer = new BackgroundScan(this.scan(), () => {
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
