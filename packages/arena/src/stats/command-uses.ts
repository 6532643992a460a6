import { ClusteredMean } from "@turnlog/bots/internal";
import { Correlation, type SeatRecord } from "./correlation.ts";
import type { Estimate } from "./distribution.ts";
import type { CommandUse, Summary } from "./summary.ts";

/** A field with more values than this is an amount or an id, and says nothing value by value. */
const MAX_VALUES = 200;
const MAX_USES = 5000;
/** The chance that any effect at all lies outside its interval. */
const RISK = 0.05;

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
  /**
   * The correlation between winning and a seat's liking for it: its part of the seat's commands or, for a value, of those
   * of its type. The interval allows for how many uses were looked at.
   */
  readonly effect: Estimate;
}

interface Tally {
  readonly byWinners: ClusteredMean;
  readonly byOthers: ClusteredMean;
  readonly wins: ClusteredMean;
  readonly effect: Correlation;
  /** Of a value, the key of its type. */
  readonly typeKey: string | undefined;
}

/** Counts which commands the seats that won, and the others, have used. */
export class CommandUses {
  /** By the JSON of a `CommandUse`. */
  readonly #tallies = new Map<string, Tally>();
  /** The keys of each field's values, by the type and the field. A field that has had too many has none. */
  readonly #fields = new Map<string, string[] | undefined>();
  /** The tally of a use that has yet to be seen. */
  readonly #unseen = { byWinners: new ClusteredMean(), byOthers: new ClusteredMean() };
  readonly #records: SeatRecord[] = [];
  readonly #seeds = new Set<string>();

  add(seed: string, uses: Summary["uses"], hasWon: (seat: number) => boolean): void {
    for (const key of uses.flatMap((counts) => Object.keys(counts))) if (!this.#tallies.has(key)) this.#begin(key);
    this.#seeds.add(seed);
    for (const [seat, counts] of uses.entries()) {
      this.#addLikings(seat, counts, hasWon(seat));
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
    // The risk is split evenly among the fields, and each field's among its values, so that cells do not drown out kinds.
    const risk = RISK / (this.#fields.size + 1);
    const types = [...this.#tallies.values()].filter(({ typeKey }) => typeKey === undefined).length;
    const reports = [...this.#tallies].map(([key, { byWinners, byOthers, wins, effect }]): UseReport => {
      const [type, field, value]: CommandUse = JSON.parse(key);
      const values = field === undefined ? undefined : this.#fields.get(`${type}.${field}`);
      const winRate = { mean: wins.mean, interval: wins.shareInterval };
      // A field's only value would just repeat the effect of its type.
      const samples = values?.length === 1 ? 0 : this.#seeds.size;
      return {
        type,
        field,
        value,
        byWinners: countOf(byWinners),
        byOthers: countOf(byOthers),
        seats: wins.count,
        winRate,
        effect: effect.estimate(this.#records, samples, risk / (values?.length ?? types)),
      };
    });
    // The largest effects that the sample supports come first.
    return reports.sort((a, b) => (b.effect.interval?.[0] ?? -1) - (a.effect.interval?.[0] ?? -1));
  }

  // Parts, not counts: a seat that is winning has more of everything to do.
  #addLikings(seat: number, counts: Readonly<Record<string, number>>, hasWon: boolean): void {
    const used = Object.entries(counts).flatMap(([key, count]) => {
      const tally = this.#tallies.get(key);
      return tally ? [{ ...tally, count }] : [];
    });
    const commands = used.reduce((sum, { typeKey, count }) => sum + (typeKey === undefined ? count : 0), 0);
    for (const { effect, typeKey, count } of used) {
      effect.add(seat, count / (typeKey === undefined ? commands : counts[typeKey]), hasWon);
    }
    this.#records[seat] ??= { played: 0, won: 0 };
    this.#records[seat].played++;
    this.#records[seat].won += Number(hasWon);
  }

  #begin(key: string): void {
    const [type, field]: CommandUse = JSON.parse(key);
    if (field !== undefined && !this.#admit(`${type}.${field}`, key)) return;
    const { byWinners, byOthers } = this.#unseen;
    this.#tallies.set(key, {
      byWinners: byWinners.copy(),
      byOthers: byOthers.copy(),
      wins: new ClusteredMean(),
      effect: new Correlation(),
      typeKey: field === undefined ? undefined : JSON.stringify([type]),
    });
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
