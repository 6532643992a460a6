import type { Match, Step } from "turnlog";
import { copy, foldInPlace } from "#engine";

const CHECKPOINT_INTERVAL = 32;

/** The steps of a match in play and the states between them, each at the same cost however long the match is. */
export class Past {
  readonly #match: Match;
  readonly #steps: Step[] = [];
  readonly #checkpoints = new Map<number, object>();

  constructor(match: Match) {
    this.#match = match;
    for (const segment of match.history.segments) {
      const state = copy(segment.state);
      this.#checkpoints.set(this.#steps.length, segment.state);
      for (const step of segment.steps) {
        foldInPlace(match.game, state, step.events);
        this.#add(step, () => copy(state));
      }
    }
    match.subscribe(({ type, step }) => {
      if (type === "played") this.#add(step, () => match.state);
      else {
        this.#steps.pop();
        this.#checkpoints.delete(step.step);
      }
    });
  }

  /** A step, counting from 1. */
  step(step: number): Step {
    return this.#steps[step - 1];
  }

  /** The last step of which something is true. */
  findLast(holds: (step: Step) => boolean): Step | undefined {
    return this.#steps.findLast(holds);
  }

  stateAt(step: number): object {
    if (step >= this.#steps.length) return this.#match.state;
    let from = step;
    while (from > 0 && !this.#checkpoints.has(from)) from--;
    const state = copy(this.#checkpoints.get(from) ?? {});
    for (const { events } of this.#steps.slice(from, step)) foldInPlace(this.#match.game, state, events);
    return state;
  }

  #add(step: Step, stateAfter: () => object): void {
    this.#steps.push(step);
    if (step.step % CHECKPOINT_INTERVAL === 0) this.#checkpoints.set(step.step, stateAfter());
  }
}
