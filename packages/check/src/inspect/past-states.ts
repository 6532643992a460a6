import { copy } from "@turnlog/base";
import { foldInPlace } from "@turnlog/engine/internal";
import type { Trial } from "../trial.ts";

/** How many steps back a state can be asked for cheaply. */
export const RECENT_STEPS = 8;

/** The earlier states of a trial, which itself keeps only the present one. */
export class PastStates {
  readonly #trial: Trial;
  #kept: { step: number; state: object } | undefined;

  constructor(trial: Trial) {
    this.#trial = trial;
  }

  /** A copy of the state after a step. */
  at(step: number): object {
    const { game, steps, start, state: present } = this.#trial;
    if (step === steps.length || !start) return copy<object>(present);
    if (!this.#kept || this.#kept.step > step) this.#kept = { step: 0, state: copy<object>(start.state) };
    const kept = this.#kept;
    const behind = Math.min(step, steps.length - RECENT_STEPS);
    for (; kept.step < behind; kept.step++) foldInPlace(game, kept.state, steps[kept.step].events);
    const state = copy<object>(kept.state);
    for (const { events } of steps.slice(kept.step, step)) foldInPlace(game, state, events);
    return state;
  }

  /** The position of the match's dice after a step. */
  drawsAt(step: number): number {
    return this.#trial.steps[step - 1]?.draws ?? this.#trial.start?.draws ?? 0;
  }
}
