import { type CoverageTally, count } from "../coverage.ts";

/** In how many runs each kind of step has occurred. */
export type KindCounts = ReadonlyMap<string, number>;

const LEARNED_STEPS = 2500;

/**
 * Learns from a check's first runs which kinds of step are common, so that the closest looks go to the rare ones.
 * It then stays as it is, and any thread can be given it.
 */
export class Familiarity {
  readonly counts = new Map<string, number>();
  #steps = 0;

  get isSettled(): boolean {
    return this.#steps >= LEARNED_STEPS;
  }

  learn({ kinds, steps }: CoverageTally): void {
    if (this.isSettled) return;
    // A game that has nothing to inspect has nothing to learn.
    this.#steps += kinds?.size ? Math.max(1, steps) : LEARNED_STEPS;
    for (const kind of kinds ?? []) count(this.counts, kind);
  }
}
