import { closeSync, openSync } from "node:fs";
import { devNull } from "node:os";

/** Replacing a file durably takes two. */
const SPARES = 2;

/** File descriptors set aside for the disk, so that steps are still saved when connections have taken all the rest. */
export class SpareDescriptors {
  readonly #held: number[] = [];

  constructor() {
    this.#gather();
  }

  /** Frees them while `work` runs. It is synchronous, so no connection is accepted meanwhile. */
  lend<T>(work: () => T): T {
    this.release();
    try {
      return work();
    } finally {
      this.#gather();
    }
  }

  release(): void {
    for (const descriptor of this.#held.splice(0)) closeSync(descriptor);
  }

  #gather(): void {
    try {
      while (this.#held.length < SPARES) this.#held.push(openSync(devNull, "r"));
    } catch {
      // Another thread took one. That is no reason to fail work that is done, and the next loan tries again.
    }
  }
}
