import { ClusteredMean } from "../statistics/clustered-mean.ts";
import type { Meeting } from "./elo.ts";
import type { HeadToHead } from "./report.ts";
import { Sprt, type SprtBounds, type SprtReport } from "./sprt.ts";

/** How far one seat came out ahead of another: from -1 to 1, or by a number of the game's own points. */
export type Lead = { readonly share?: number; readonly points?: number };

/** All that two bots played for in one round. */
interface Pairing {
  readonly round: number;
  readonly a: number;
  readonly b: number;
  stake: number;
  shares: number;
  points: number;
}

/** Who took how much from whom, round by round, under one metric. */
export class Meetings {
  readonly #bots: number;
  readonly #bounds: SprtBounds | undefined;
  readonly #pairings: Pairing[] = [];
  readonly #ofThisRound = new Map<number, Pairing>();
  #round = 0;
  /** A lead of so many points takes the whole stake, and smaller ones their part of it. */
  #widestPoints = 0;
  #sprt: Sprt | undefined;
  #tested = { pairings: 0, widestPoints: 0 };

  /** With `bounds`, it tests the first bot against the second. */
  constructor(bots: number, bounds: SprtBounds | undefined) {
    this.#bots = bots;
    this.#bounds = bounds;
    this.#sprt = bounds && new Sprt(bounds);
  }

  add(bot: number, rival: number, stake: number, { share = 0, points = 0 }: Lead): void {
    const [a, b, sign] = bot < rival ? [bot, rival, 1] : [rival, bot, -1];
    let pairing = this.#ofThisRound.get(a * this.#bots + b);
    if (!pairing) {
      pairing = { round: this.#round, a, b, stake: 0, shares: 0, points: 0 };
      this.#ofThisRound.set(a * this.#bots + b, pairing);
      this.#pairings.push(pairing);
    }
    pairing.stake += stake;
    pairing.shares += sign * share * stake;
    pairing.points += sign * points * stake;
    this.#widestPoints = Math.max(this.#widestPoints, Math.abs(points));
  }

  endRound(): void {
    this.#round++;
    this.#ofThisRound.clear();
    if (!this.#bounds) return;
    // A wider lead changes what every earlier round was worth.
    const isStale = this.#tested.widestPoints !== this.#widestPoints;
    if (isStale) this.#sprt = new Sprt(this.#bounds);
    for (const pairing of this.#pairings.slice(isStale ? 0 : this.#tested.pairings))
      this.#sprt?.add(this.#shareOf(pairing));
    this.#tested = { pairings: this.#pairings.length, widestPoints: this.#widestPoints };
  }

  get sprt(): SprtReport | undefined {
    return this.#sprt?.report;
  }

  get headToHead(): (HeadToHead | null)[][] {
    const means = Array.from({ length: this.#bots }, () =>
      Array.from({ length: this.#bots }, () => new ClusteredMean()),
    );
    for (const { round, a, b, stake, share } of this) {
      means[a][b].add(round, share, stake);
      means[b][a].add(round, 1 - share, stake);
    }
    return means.map((row) =>
      row.map(({ mean: share, shareInterval: interval }) => (share === null || !interval ? null : { share, interval })),
    );
  }

  *[Symbol.iterator](): Generator<Meeting> {
    for (const pairing of this.#pairings) {
      const { round, a, b, stake } = pairing;
      yield { round, a, b, stake, share: this.#shareOf(pairing) };
    }
  }

  #shareOf({ stake, shares, points }: Pairing): number {
    return (1 + (shares + points / (this.#widestPoints || 1)) / stake) / 2;
  }
}
