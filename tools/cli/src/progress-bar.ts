import { Presets, SingleBar } from "cli-progress";

/** A bar on standard error, drawn only if that is a terminal. */
export class ProgressBar {
  readonly #total: number;
  readonly #bar: SingleBar;
  #isShown = false;

  /** `things` is a plural, such as "matches". Without it the bar shows a percentage, and the note given to `show`. */
  constructor(total: number, things?: string) {
    const format = things ? `{bar} {value}/{total} ${things}, {eta_formatted} left` : "{bar} {percentage}% {note}";
    this.#total = total;
    // It leaves the cursor and line wrapping alone, so that no way out can leave the terminal changed.
    this.#bar = new SingleBar(
      { format, clearOnComplete: true, linewrap: true, barsize: 30, etaBuffer: 100 },
      Presets.shades_classic,
    );
  }

  show(done: number, note = ""): void {
    if (this.#isShown) this.#bar.update(done, { note });
    else this.#bar.start(this.#total, done, { note });
    this.#isShown = true;
  }

  /** Takes the bar off the screen, until the next `show`. */
  clear(): void {
    if (this.#isShown) this.#bar.stop();
    this.#isShown = false;
  }
}

/** A job that is over sooner shows no bar. */
const DELAY_MS = 500;

/** Runs a job that says how far it has come, from 0 to 1, and shows that once the job turns out to be long. */
export async function withProgress<T>(job: (show: (share: number, note: string) => void) => Promise<T>): Promise<T> {
  const bar = new ProgressBar(1);
  const began = performance.now();
  try {
    return await job((share, note) => {
      if (performance.now() - began > DELAY_MS) bar.show(share, note);
    });
  } finally {
    bar.clear();
  }
}
