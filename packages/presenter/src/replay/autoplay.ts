import { clamp } from "../steps.ts";

/** Steps a second. */
const SPEEDS = [0.5, 1, 2, 4, 8, 15, 30, 60, 250, 1000];
const FIRST_SPEED = 4;
const BEATS_A_SECOND = 30;
const SECOND = 1000;

/** A beat that says how many steps to go on. Above the frame rate, or when drawing falls behind, it takes several. */
export class Autoplay {
  speed = FIRST_SPEED;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly beat: (steps: number) => void,
    private readonly mostBeatsASecond = BEATS_A_SECOND,
  ) {}

  get isOn(): boolean {
    return this.#timer !== undefined;
  }

  start(): void {
    this.stop();
    const { speed } = this;
    const stride = Math.ceil(speed / this.mostBeatsASecond);
    let playedUntil = performance.now();
    const catchUp = (): void => {
      // After a long stall, as in a hidden tab, it goes on from where it was.
      playedUntil = Math.max(playedUntil, performance.now() - Math.max(SECOND, SECOND / speed));
      const steps = Math.round(((performance.now() - playedUntil) * speed) / SECOND);
      playedUntil += (steps * SECOND) / speed;
      if (steps > 0) this.beat(steps);
    };
    this.#timer = setInterval(catchUp, (SECOND * stride) / speed);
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
