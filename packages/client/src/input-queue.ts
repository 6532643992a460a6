/** What becomes of a player's inputs: none is waiting, one is on its way, or they wait for the connection to come back. */
export type InputState = "idle" | "sending" | "offline";

/** A player's inputs on one connection, which reach the server in the order in which they were made. */
export interface InputQueue {
  /** It is `"sending"` from the moment of an `add`, `play`, `resign` or `undo`. */
  readonly state: InputState;
  /**
   * Runs `input` when all earlier inputs have been answered. Use it for one that depends on what those did, or that
   * asks the server something before it plays.
   */
  add<Result>(input: () => Result | Promise<Result>): Promise<Result>;
  /** Calls `listener` whenever `state` changes, until the function that it returns is called. */
  subscribe(listener: (state: InputState) => void): () => void;
}

// The state is not part of a snapshot. A program that plays whenever it gets a snapshot would then play without end.
export class Inputs implements InputQueue {
  state: InputState = "idle";
  readonly #listeners = new Set<(state: InputState) => void>();
  readonly #unanswered = new Set<Promise<unknown>>();
  #isOffline = false;

  add<Result>(input: () => Result | Promise<Result>): Promise<Result> {
    return this.track(Promise.allSettled(this.#unanswered).then(input));
  }

  readonly subscribe = (listener: (state: InputState) => void): (() => void) => {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  };

  /** Counts an input that is already on the socket, which keeps the order of those. */
  async track<Result>(input: Promise<Result>): Promise<Result> {
    this.#unanswered.add(input);
    this.#update();
    try {
      return await input;
    } finally {
      this.#unanswered.delete(input);
      this.#update();
    }
  }

  setOffline(isOffline: boolean): void {
    this.#isOffline = isOffline;
    this.#update();
  }

  #update(): void {
    const state = this.#isOffline ? "offline" : this.#unanswered.size > 0 ? "sending" : "idle";
    if (state === this.state) return;
    this.state = state;
    for (const listener of [...this.#listeners]) listener(state);
  }
}
