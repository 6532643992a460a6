import type { Catalog } from "../catalog.ts";
import type { Onlooker } from "../flow.ts";
import { sightOf } from "./fog.ts";
import { listIn, type Ref } from "./pieces.ts";

/** A piece at one moment, and who sees it. */
export interface Seen {
  readonly list: string;
  readonly piece: Ref;
  readonly by: readonly Onlooker[];
}

/** Who sees each piece of a state. Most events change none of that, so it is quick to make and to compare. */
export class Survey {
  readonly #viewers: readonly Onlooker[];
  /** Each list, with a flag for each viewer and then each piece. A list that is not in fog has no flags. */
  readonly #lists: { name: string; pieces: readonly Ref[]; flags: boolean[] }[] = [];
  #byId: Map<string, Seen> | undefined;

  constructor({ lists, fogs }: Catalog, state: object, viewers: readonly Onlooker[]) {
    this.#viewers = viewers;
    for (const name of lists) {
      const pieces = [...listIn(state, name)];
      const flags: boolean[] = [];
      const fog = pieces.length > 0 && fogs.find((one) => one.name === name);
      if (fog) {
        for (const viewer of viewers) {
          const sees = sightOf(fog, state, viewer);
          for (const piece of pieces) flags.push(sees(piece));
        }
      }
      this.#lists.push({ name, pieces, flags });
    }
  }

  /** Whether it has the very same pieces as another of the same viewers, seen by the same of them. */
  isSameAs(other: Survey): boolean {
    return this.#lists.every(({ pieces, flags }, index) => {
      const theirs = other.#lists[index];
      return areSame(pieces, theirs.pieces) && areSame(flags, theirs.flags);
    });
  }

  get byId(): ReadonlyMap<string, Seen> {
    if (this.#byId) return this.#byId;
    this.#byId = new Map();
    for (const { name: list, pieces, flags } of this.#lists) {
      for (const [index, piece] of pieces.entries()) {
        const by = this.#viewers.filter((_, row) => flags.length === 0 || flags[row * pieces.length + index]);
        this.#byId.set(piece.id, { list, piece, by });
      }
    }
    return this.#byId;
  }
}

function areSame(left: readonly unknown[], right: readonly unknown[]): boolean {
  return left.length === right.length && left.every((item, index) => item === right[index]);
}
