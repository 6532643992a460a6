/** After this many different situations at one choice, they are given up unless a fair share of visits were repeats. */
const TRIAL = { situations: 128, repeats: 1 / 8 };

export interface Visits {
  visits: number;
  total: number;
}

/** How a seat's commands have fared when it had seen one thing, such as heads or a king. */
export class Situation {
  visits = 0;
  /** By the edge of each command. */
  readonly tallies = new Map<object, Visits>();

  /** Counts a visit, and gives the tally that its result belongs to. */
  visit(edge: object): Visits {
    const tally = this.tallies.get(edge) ?? { visits: 0, total: 0 };
    this.tallies.set(edge, tally);
    this.visits++;
    return tally;
  }
}

/** The situations that have been met at one choice, by a hash of what the seat had seen. */
export class Situations {
  /** False if they hardly ever repeat, so that telling them apart would only cost time. */
  areUseful = true;
  readonly #byHash = new Map<number, Situation>();
  #repeats = 0;

  of(hash: number): Situation {
    const known = this.#byHash.get(hash);
    if (known) {
      this.#repeats++;
      return known;
    }
    const situation = new Situation();
    const { size } = this.#byHash.set(hash, situation);
    this.areUseful = size < TRIAL.situations || this.#repeats >= size * TRIAL.repeats;
    if (!this.areUseful) this.#byHash.clear();
    return situation;
  }
}
