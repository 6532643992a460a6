import { ClusteredMean } from "@turnlog/bots/internal";
import type { Estimate } from "./distribution.ts";
import type { CommandUse, Summary } from "./summary.ts";

/** A field with more values than this is an amount or an id, and says nothing value by value. */
const MAX_VALUES = 200;
const MAX_USES = 5000;

/** How winners and other seats used a type of command or, with `field`, that type with one value there. */
export interface UseReport {
  readonly type: string;
  readonly field?: string;
  readonly value?: unknown;
  /** How often a seat that won used it in a match. */
  readonly byWinners: Estimate;
  /** The same of a seat that did not win. */
  readonly byOthers: Estimate;
  /** How many seats used it at all. */
  readonly seats: number;
  /** The part of those that won. */
  readonly winRate: Estimate;
}

interface Tally {
  readonly byWinners: ClusteredMean;
  readonly byOthers: ClusteredMean;
  readonly wins: ClusteredMean;
}

/** Counts which commands the seats that won, and the others, have used. */
export class CommandUses {
  /** By the JSON of a `CommandUse`. */
  readonly #tallies = new Map<string, Tally>();
  /** The keys of each field's values, by the type and the field. A field that has had too many has none. */
  readonly #fields = new Map<string, string[] | undefined>();
  /** The tally of a use that has yet to be seen. */
  readonly #unseen = { byWinners: new ClusteredMean(), byOthers: new ClusteredMean() };

  add(seed: string, uses: Summary["uses"], hasWon: (seat: number) => boolean): void {
    for (const key of uses.flatMap((counts) => Object.keys(counts))) if (!this.#tallies.has(key)) this.#begin(key);
    for (const [seat, counts] of uses.entries()) {
      const side = hasWon(seat) ? "byWinners" : "byOthers";
      this.#unseen[side].add(seed, 0);
      for (const [key, tally] of this.#tallies) {
        tally[side].add(seed, counts[key] ?? 0);
        if (counts[key] > 0) tally.wins.add(seed, Number(side === "byWinners"));
      }
    }
  }

  /** The fields that were left out for their many values, as "type.field". */
  get omitted(): string[] {
    return [...this.#fields].filter(([, keys]) => !keys).map(([name]) => name);
  }

  get report(): UseReport[] {
    const reports = [...this.#tallies].map(([key, { byWinners, byOthers, wins }]): UseReport => {
      const [type, field, value]: CommandUse = JSON.parse(key);
      const winRate = { mean: wins.mean, interval: wins.shareInterval };
      return {
        type,
        field,
        value,
        byWinners: countOf(byWinners),
        byOthers: countOf(byOthers),
        seats: wins.count,
        winRate,
      };
    });
    // The surest signs of strength come first.
    return reports.sort((a, b) => (b.winRate.interval?.[0] ?? 0) - (a.winRate.interval?.[0] ?? 0));
  }

  #begin(key: string): void {
    const [type, field]: CommandUse = JSON.parse(key);
    if (field !== undefined && !this.#admit(`${type}.${field}`, key)) return;
    const { byWinners, byOthers } = this.#unseen;
    this.#tallies.set(key, { byWinners: byWinners.copy(), byOthers: byOthers.copy(), wins: new ClusteredMean() });
  }

  #admit(field: string, key: string): boolean {
    const keys = this.#fields.has(field) ? this.#fields.get(field) : [];
    const hasRoom = keys !== undefined && keys.length < MAX_VALUES && this.#tallies.size < MAX_USES;
    if (!hasRoom) for (const dropped of keys ?? []) this.#tallies.delete(dropped);
    this.#fields.set(field, hasRoom ? [...keys, key] : undefined);
    return hasRoom;
  }
}

function countOf({ mean, interval }: ClusteredMean): Estimate {
  return { mean, interval: interval && [Math.max(0, interval[0]), interval[1]] };
}
