import { shouldYield } from "@turnlog/base";
import type { BotTurn } from "@turnlog/engine";

/** The part of a deadline that is spent on thought. */
const DEADLINE_SHARE = 0.8;

/** How long a search may go on: for the option `ms`, and not up to its turn's deadline. */
export class SearchClock {
  readonly #stopAt: number;
  #now = performance.now();

  constructor({ deadlineMs = Number.POSITIVE_INFINITY }: BotTurn, ms: number = Number.POSITIVE_INFINITY) {
    this.#stopAt = this.#now + Math.min(ms, deadlineMs * DEADLINE_SHARE);
  }

  /** Reads the clock. */
  get isUp(): boolean {
    this.#now = performance.now();
    return this.#now >= this.#stopAt;
  }

  /** Whether the event loop was due a turn when the clock was last read. */
  get shouldYield(): boolean {
    return shouldYield(this.#now);
  }

  /** A part of the time that was left then, as another bot's deadline. */
  share(part: number): number | undefined {
    return Number.isFinite(this.#stopAt) ? Math.max(0, (this.#stopAt - this.#now) * part) : undefined;
  }
}
