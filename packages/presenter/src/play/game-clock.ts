import type { Clock } from "@turnlog/engine";

const MOST_WAITING = 4;
// A key that is held repeats faster than the beat. Keeping every repeat would move a piece on after its release.
const MOST_REPEATS = 2;

/** A game's clock. In real time it waits for the first key, and hands out the keys one a beat. */
export class GameClock {
  #timer: ReturnType<typeof setTimeout> | undefined;
  #keys: string[] = [];
  #isPaused = false;

  constructor(
    readonly clock: Clock,
    private readonly beat: () => void,
  ) {}

  get isRunning(): boolean {
    return this.#timer !== undefined;
  }

  /** Stopped by the person, so that only they start it again. */
  get isPaused(): boolean {
    return this.#isPaused;
  }

  toggle(): void {
    this.#isPaused = this.isRunning;
    if (this.isRunning) this.stop();
    else this.#start();
  }

  stop(): void {
    clearInterval(this.#timer);
    this.#timer = undefined;
    this.#keys = [];
  }

  /** Keeps a key for a coming beat. */
  hold(key: string): void {
    if (this.#isPaused) return;
    const repeats = this.#keys.filter((other) => other === key).length;
    if (this.#keys.length < MOST_WAITING && repeats < MOST_REPEATS) this.#keys.push(key);
    this.#start();
  }

  takeKey(): string | undefined {
    return this.#keys.shift();
  }

  #start(): void {
    this.#timer ??= setInterval(this.beat, this.clock.ms);
  }
}
