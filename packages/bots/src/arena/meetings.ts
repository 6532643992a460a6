import { ClusteredMean } from "../statistics/clustered-mean.ts";
import type { Meeting } from "./elo.ts";
import type { HeadToHead } from "./report.ts";
import { Sprt, type SprtBounds, type SprtReport } from "./sprt.ts";

/** How far one side came out ahead of another: from -1 to 1, or by a number of the game's own points. */
export type Lead = { readonly share?: number; readonly points?: number };

/** All that two bots played for in one round. */
interface Pairing {
  readonly round: number;
  readonly a: number;
  readonly b: number;
  stake: number;
  shares: number;
  points: number;
  /** The part of the stake that unfinished matches left undecided. It counts as drawn. */
  open: number;
}

/** Who took how much from whom, round by round. */
export class Meetings {
  readonly #bots: number;
  readonly #bounds: SprtBounds | undefined;
  readonly #pairings: Pairing[] = [];
  readonly #ofThisRound = new Map<number, Pairing>();
  #round = 0;
  /** A lead of so many points takes the whole stake, and smaller ones their part of it. */
  #widestPoints = 0;
  /** The test if the first bot had lost every unfinished match, and if it had won them all. */
  #tests: { readonly worst: Sprt; readonly best: Sprt } | undefined;
  #tested = { pairings: 0, widestPoints: 0 };

  /** With `bounds`, it tests the first bot against the second. */
  constructor(bots: number, bounds: SprtBounds | undefined) {
    this.#bots = bots;
    this.#bounds = bounds;
    this.#tests = bounds && { worst: new Sprt(bounds), best: new Sprt(bounds) };
  }

  /** Without a lead, the match was not finished. */
  add(bot: number, rival: number, stake: number, lead: Lead | undefined): void {
    const { share = 0, points = 0 } = lead ?? {};
    const [a, b, sign] = bot < rival ? [bot, rival, 1] : [rival, bot, -1];
    let pairing = this.#ofThisRound.get(a * this.#bots + b);
    if (!pairing) {
      pairing = { round: this.#round, a, b, stake: 0, shares: 0, points: 0, open: 0 };
      this.#ofThisRound.set(a * this.#bots + b, pairing);
      this.#pairings.push(pairing);
    }
    pairing.stake += stake;
    if (!lead) pairing.open += stake;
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
    if (isStale) this.#tests = { worst: new Sprt(this.#bounds), best: new Sprt(this.#bounds) };
    for (const pairing of this.#pairings.slice(isStale ? 0 : this.#tested.pairings)) {
      const { share, doubt } = this.#meetingOf(pairing);
      this.#tests?.worst.add(share - doubt);
      this.#tests?.best.add(share + doubt);
    }
    this.#tested = { pairings: this.#pairings.length, widestPoints: this.#widestPoints };
  }

  /** Whether more matches would tell the sequential test nothing: it has a verdict, or the unfinished ones decide. */
  get isSettled(): boolean {
    const tests = this.#tests;
    return tests !== undefined && [tests.worst, tests.best].every(({ report }) => report.verdict !== "undecided");
  }

  /** A verdict stands only if it holds however the unfinished matches would have ended. */
  get sprt(): SprtReport | undefined {
    if (!this.#tests) return undefined;
    const [worst, best] = [this.#tests.worst.report, this.#tests.best.report];
    if (worst.llr > 0) return worst;
    return best.llr < 0 ? best : { ...worst, verdict: "undecided", llr: 0 };
  }

  get headToHead(): (HeadToHead | null)[][] {
    const tallies = Array.from({ length: this.#bots }, () =>
      Array.from({ length: this.#bots }, () => ({ shares: new ClusteredMean(), doubts: new ClusteredMean() })),
    );
    for (const { round, a, b, stake, share, doubt } of this) {
      tallies[a][b].shares.add(round, share, stake);
      tallies[b][a].shares.add(round, 1 - share, stake);
      for (const { doubts } of [tallies[a][b], tallies[b][a]]) doubts.add(round, doubt, stake);
    }
    return tallies.map((row) =>
      row.map(({ shares: { mean: share, shareInterval: interval }, doubts }) => {
        if (share === null || !interval) return null;
        const doubt = doubts.mean ?? 0;
        return { share, interval: [Math.max(0, interval[0] - doubt), Math.min(1, interval[1] + doubt)] };
      }),
    );
  }

  *[Symbol.iterator](): Generator<Required<Meeting>> {
    for (const pairing of this.#pairings) yield this.#meetingOf(pairing);
  }

  #meetingOf({ round, a, b, stake, shares, points, open }: Pairing): Required<Meeting> {
    const share = (1 + (shares + points / (this.#widestPoints || 1)) / stake) / 2;
    return { round, a, b, stake, share, doubt: open / stake / 2 };
  }
}
