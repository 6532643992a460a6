import { byId } from "./dom.ts";

const LEAP = 10;

/** The buttons, the slider, the keys, the autoplay and the address: all that picks a step. */
export class Transport {
  readonly #last: number;
  readonly #show: (step: number) => void;
  readonly #slider = byId("slider", HTMLInputElement);
  readonly #speed = byId("speed", HTMLSelectElement);
  readonly #playButton = byId("play", HTMLButtonElement);
  readonly #position = byId("position", HTMLAnchorElement);
  #step = 0;
  #timer: number | undefined;

  constructor(last: number, show: (step: number) => void) {
    this.#last = last;
    this.#show = show;
    const buttons = { first: "Home", back: "ArrowLeft", play: " ", forward: "ArrowRight", last: "End" };
    for (const [id, key] of Object.entries(buttons)) {
      byId(id, HTMLButtonElement).addEventListener("click", () => {
        this.#press(key, 1);
        this.#writeAddress();
      });
    }
    this.#slider.addEventListener("input", () => this.#jump(this.#slider.valueAsNumber));
    window.addEventListener("keydown", (event) => this.#onKey(event));
    window.addEventListener("hashchange", () => this.#readAddress());
    // Browsers ration changes of address, so it waits for the end of a drag or of a held key.
    this.#slider.addEventListener("change", () => this.#writeAddress());
    window.addEventListener("keyup", () => this.#writeAddress());
    this.#readAddress();
  }

  #onKey(event: KeyboardEvent): void {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.target === this.#speed && !/^Arrow(Left|Right)$/.test(event.key)) return;
    if (this.#press(event.key, event.shiftKey ? LEAP : 1)) event.preventDefault();
  }

  /** Does what a key does, and says whether that is anything. */
  #press(key: string, stride: number): boolean {
    const targets: Readonly<Record<string, number | undefined>> = {
      Home: 0,
      End: this.#last,
      ArrowLeft: this.#step - stride,
      ArrowRight: this.#step + stride,
      PageUp: this.#step - LEAP,
      PageDown: this.#step + LEAP,
    };
    const target = targets[key];
    if (target !== undefined) this.#jump(target);
    else if (key !== " ") return false;
    else if (this.#timer === undefined) this.#play();
    else this.#pause();
    return true;
  }

  #jump(step: number): void {
    this.#pause();
    this.#goTo(step);
  }

  #goTo(wanted: number): void {
    const step = Math.min(this.#last, Math.max(0, wanted));
    this.#step = step;
    this.#slider.valueAsNumber = step;
    this.#position.textContent = `${String(step).padStart(String(this.#last).length)} / ${this.#last}`;
    this.#position.href = `#step=${step}`;
    this.#show(step);
  }

  #play(): void {
    if (this.#step === this.#last) this.#goTo(0);
    this.#playButton.ariaPressed = "true";
    this.#timer = window.setTimeout(() => this.#beat(), 1000 / Number(this.#speed.value));
  }

  #beat(): void {
    this.#goTo(this.#step + 1);
    if (this.#step < this.#last) this.#play();
    else {
      this.#pause();
      this.#writeAddress();
    }
  }

  #pause(): void {
    window.clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#playButton.ariaPressed = "false";
  }

  #readAddress(): void {
    this.#jump(Number(/^#step=(\d+)$/.exec(location.hash)?.[1] ?? 0));
  }

  // While it plays the address names no step, so that a link to any step in the log is a change of address.
  #writeAddress(): void {
    history.replaceState(null, "", this.#timer === undefined ? `#step=${this.#step}` : "#");
  }
}
