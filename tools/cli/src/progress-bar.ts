import { Presets, SingleBar } from "cli-progress";

/** A bar on standard error, drawn only if that is a terminal. */
export class ProgressBar {
  readonly #total: number;
  readonly #bar: SingleBar;
  #isShown = false;

  /** `things` is a plural, such as "matches". */
  constructor(total: number, things: string) {
    const format = `{bar} {value}/{total} ${things}, {eta_formatted} left`;
    this.#total = total;
    // It leaves the cursor and line wrapping alone, so that no way out can leave the terminal changed.
    this.#bar = new SingleBar(
      { format, clearOnComplete: true, linewrap: true, barsize: 30, etaBuffer: 100 },
      Presets.shades_classic,
    );
  }

  show(done: number): void {
    if (this.#isShown) this.#bar.update(done);
    else this.#bar.start(this.#total, done);
    this.#isShown = true;
  }

  /** Takes the bar off the screen, until the next `show`. */
  clear(): void {
    if (this.#isShown) this.#bar.stop();
    this.#isShown = false;
  }
}
