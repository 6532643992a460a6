import type { Narration } from "@turnlog/engine";

const REMEMBERED_STEPS = 512;

/** A match's log. It narrates only the steps that are asked for, so it costs the same wherever it is in a match. */
export class Narrations {
  readonly #known = new Map<number, Narration>();

  constructor(private readonly narrate: (step: number) => Narration) {}

  at(step: number): Narration {
    const narration = this.#known.get(step) ?? this.narrate(step);
    if (this.#known.size >= REMEMBERED_STEPS) this.#known.clear();
    this.#known.set(step, narration);
    return narration;
  }
}
