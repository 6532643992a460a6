const STEP_MS = 300;
const LONGEST_WAIT_MS = 3000;
const FRAME_MS = 40;
const LINGER_MS = 1200;

/** Shows the bots' steps one by one, however fast they were played, so that a person can follow them. */
export class Pacer {
  #timer: ReturnType<typeof setTimeout> | undefined;
  #present: number;
  /** The most steps that it has been behind since it last caught up. */
  #backlog = 0;
  #shownAt = 0;

  /** `shown` is the step on the screen, and `lingers` says whether that deserves a longer look. */
  constructor(
    public shown: number,
    private readonly moved: () => void,
    private readonly lingers: () => boolean = () => false,
  ) {
    this.#present = shown;
  }

  get isBehind(): boolean {
    return this.shown < this.#present;
  }

  /** How much longer the step on the screen should stay there for its own sake. */
  get lingerMs(): number {
    return this.lingers() ? Math.max(0, this.#shownAt + LINGER_MS - Date.now()) : 0;
  }

  jumpTo(step: number): void {
    this.#shownAt = Date.now();
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.shown = step;
    this.#present = step;
    this.#backlog = 0;
  }

  walkTo(step: number): void {
    this.#present = step;
    this.#backlog = Math.max(this.#backlog, step - this.shown);
    const stepMs = Math.min(STEP_MS, LONGEST_WAIT_MS / this.#backlog);
    if (this.isBehind) this.#timer ??= setTimeout(() => this.#advance(), Math.max(stepMs, FRAME_MS, this.lingerMs));
  }

  #advance(): void {
    this.#timer = undefined;
    this.#shownAt = Date.now();
    this.shown += Math.ceil((this.#backlog * FRAME_MS) / LONGEST_WAIT_MS);
    if (this.isBehind) this.walkTo(this.#present);
    else this.jumpTo(this.#present);
    this.moved();
  }
}
