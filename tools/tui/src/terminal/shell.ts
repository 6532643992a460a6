import type { Host } from "@turnlog/presenter";
import type { ReactElement } from "react";

/** What fills the terminal. */
export interface Screen {
  readonly element: ReactElement;
  /** Stops its timers and closes its files. It is called once, on every way out, even if React can draw no more. */
  close(): void;
}

/** The screens that are open, one over another. It is the store that the application draws. */
export class Shell implements Host {
  screens: readonly Screen[] = [];
  /** Grows whenever something is to be drawn anew. */
  version = 0;
  readonly #listeners = new Set<() => void>();
  readonly #failures: unknown[] = [];
  #nextFrame: NodeJS.Immediate | undefined;
  #isClosed = false;

  /** `onClose` is called when the last screen has closed, with whatever went wrong. */
  constructor(private readonly onClose: (failures: readonly unknown[]) => void) {}

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  get isStale(): boolean {
    return this.#nextFrame !== undefined;
  }

  /** Many changes in one turn of the event loop make one frame. */
  redraw(): void {
    this.#nextFrame ??= setImmediate(() => this.redrawNow());
  }

  redrawNow(): void {
    clearImmediate(this.#nextFrame);
    this.#nextFrame = undefined;
    this.version++;
    if (!this.#isClosed) for (const listener of this.#listeners) listener();
  }

  /** Puts a screen over the present one. */
  open(screen: Screen): void {
    if (this.#isClosed) screen.close();
    else this.screens = [...this.screens, screen];
    this.redraw();
  }

  /** Closes the present screen, and with the last one the shell. */
  leave(): void {
    const top = this.screens.at(-1);
    if (this.screens.length === 1) this.close();
    else {
      this.screens = this.screens.slice(0, -1);
      top?.close();
    }
  }

  fail(error: unknown): void {
    this.#failures.push(error);
    this.close();
  }

  close(): void {
    if (this.#isClosed) return;
    this.#isClosed = true;
    for (const screen of this.screens.toReversed()) {
      try {
        screen.close();
      } catch (error) {
        this.#failures.push(error);
      }
    }
    this.screens = [];
    this.onClose(this.#failures);
  }
}
