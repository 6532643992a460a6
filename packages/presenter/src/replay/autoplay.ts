import { clamp } from "../steps.ts";

/** Steps a second. */
const SPEEDS = [0.5, 1, 2, 4, 8, 15, 30, 60, 250, 1000];
const FIRST_SPEED = 4;
const MOST_BEATS_A_SECOND = 30;
const SECOND = 1000;

/** A beat that says how many steps to go on. Above the frame rate, a beat takes several. */
export class Autoplay {
  speed = FIRST_SPEED;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly beat: (steps: number) => void) {}

  get isOn(): boolean {
    return this.#timer !== undefined;
  }

  start(): void {
    this.stop();
    const steps = Math.ceil(this.speed / MOST_BEATS_A_SECOND);
    this.#timer = setInterval(() => this.beat(steps), (SECOND * steps) / this.speed);
  }

  stop(): void {
    clearInterval(this.#timer);
    this.#timer = undefined;
  }

  changeSpeed(direction: -1 | 1): void {
    this.speed = SPEEDS[clamp(SPEEDS.indexOf(this.speed) + direction, 0, SPEEDS.length - 1)];
    if (this.isOn) this.start();
  }
}
