import { canonicalJson, InputError } from "@turnlog/base";
import { ClusteredMean, type Ended, fateOf, isDraw } from "@turnlog/bots/internal";
import type { Teams } from "@turnlog/engine";
import { CommandUses, type UseReport } from "./command-uses.ts";
import { Distribution, type DistributionReport, type Estimate } from "./distribution.ts";
import type { Measured, NamedMeasure } from "./measure.ts";
import type { Summary } from "./summary.ts";

const MAX_MEASURE_GROUPS = 200;

/** What the matches of a group have in common. */
export interface GroupIdentity {
  readonly game: string;
  readonly rulesVersion: number;
  /** As the rules got it, after its schema's defaults and transforms. */
  readonly setup: unknown;
  readonly teams: Teams;
}

/** A match that was played or read. */
export interface CountedMatch extends GroupIdentity, Ended, Summary {
  /** Its number in its group, or its record's file. */
  readonly match: number | string;
  readonly seed: string;
  readonly names: readonly string[];
  readonly steps: number;
  readonly scores?: readonly number[];
}

/** A measure over the matches of one setup. */
export interface MeasureReport extends DistributionReport {
  /** Of a grouped measure: each group's part of it, the largest first. */
  readonly by?: readonly (DistributionReport & { readonly group: string })[];
}

/** The statistics of the matches of one setup. */
export interface GroupReport extends GroupIdentity {
  readonly games: number;
  readonly draws: number;
  /** Matches that a seat's leaving ended, with the win for the other side. */
  readonly forfeits: number;
  /** Matches in which a bot failed or a seat ran out of time, whether or not they went on. */
  readonly faults: number;
  /** Matches that were stopped, or in which a rule threw. */
  readonly unfinished: number;
  readonly winsBySeat: readonly number[];
  /** The same, as parts of all matches. */
  readonly winRates: readonly Estimate[];
  readonly drawRate: Estimate;
  readonly steps: DistributionReport;
  readonly measures: Readonly<Record<string, MeasureReport>>;
  /** In finished matches. */
  readonly commands: readonly UseReport[];
  /** The fields of commands that have too many values to list. */
  readonly omittedFields: readonly string[];
}

/** Adds up matches, setup by setup. Those that share a seed must come one after the other. */
export class Statistics {
  readonly #measures: readonly NamedMeasure[];
  readonly #groups = new Map<string, Group>();
  /** For each measure, the error that every match so far has had for it; `null` once one has had none. */
  readonly #doubts: (string | null)[] = [];

  constructor(measures: readonly NamedMeasure[]) {
    this.#measures = measures;
  }

  add(match: CountedMatch): void {
    const { game, rulesVersion, setup, teams, names } = match;
    const key = canonicalJson([game, rulesVersion, setup, names.length]);
    const group =
      this.#groups.get(key) ?? new Group({ game, rulesVersion, setup, teams }, names.length, this.#measures);
    this.#groups.set(key, group);
    group.add(match);
    for (const [index, { doubt = null }] of match.measures.entries()) {
      if (this.#doubts[index] !== null) this.#doubts[index] = doubt;
    }
  }

  /** In the order in which they were met. Throws if a measure names a field that no match had. */
  get groups(): GroupReport[] {
    const doubt = this.#doubts.find((text) => text !== null);
    if (doubt) throw new InputError(doubt);
    return [...this.#groups.values()].map(({ report }) => report);
  }
}

class Group {
  readonly #identity: GroupIdentity;
  readonly #counts = { games: 0, draws: 0, forfeits: 0, faults: 0, unfinished: 0 };
  readonly #winsBySeat: number[];
  readonly #winRates: ClusteredMean[];
  readonly #drawRate = new ClusteredMean();
  readonly #steps = new Distribution();
  readonly #measures: readonly (readonly [name: string, MeasureTally])[];
  readonly #uses = new CommandUses();

  constructor(identity: GroupIdentity, players: number, measures: readonly NamedMeasure[]) {
    this.#identity = identity;
    this.#winsBySeat = new Array(players).fill(0);
    this.#winRates = this.#winsBySeat.map(() => new ClusteredMean());
    this.#measures = measures.map(({ name }) => [name, new MeasureTally()]);
  }

  add(match: CountedMatch): void {
    const { seed, end, teams, left, measures } = match;
    const hasWon = (seat: number): boolean => fateOf(match, teams, [seat]) === "wins";
    const drawn = Number(isDraw(match, teams));
    this.#counts.games++;
    this.#counts.draws += drawn;
    if (left.some(({ cause }) => cause !== "resigned")) this.#counts.faults++;
    this.#drawRate.add(seed, drawn);
    for (const [seat, rate] of this.#winRates.entries()) {
      this.#winsBySeat[seat] += Number(hasWon(seat));
      rate.add(seed, Number(hasWon(seat)));
    }
    this.#steps.add(seed, match.steps);
    for (const [index, [, tally]] of this.#measures.entries()) tally.add(seed, measures[index]);
    if (end === "finished") this.#uses.add(seed, match.uses, hasWon);
    else this.#counts[end === "forfeit" ? "forfeits" : "unfinished"]++;
  }

  get report(): GroupReport {
    const rateOf = ({ mean, shareInterval }: ClusteredMean): Estimate => ({ mean, interval: shareInterval });
    return {
      ...this.#identity,
      ...this.#counts,
      winsBySeat: this.#winsBySeat,
      winRates: this.#winRates.map(rateOf),
      drawRate: rateOf(this.#drawRate),
      steps: this.#steps.report,
      measures: Object.fromEntries(this.#measures.map(([name, { report }]) => [name, report])),
      commands: this.#uses.report,
      omittedFields: this.#uses.omitted,
    };
  }
}

class MeasureTally {
  readonly #total = new Distribution();
  readonly #seeds: string[] = [];
  #groups: Map<string, Distribution> | undefined;

  add(seed: string, { value, by }: Measured): void {
    if (value !== undefined) this.#total.add(seed, value);
    if (!by) return;
    this.#groups ??= new Map();
    const amounts = new Map(by);
    for (const name of amounts.keys()) if (!this.#groups.has(name)) this.#begin(this.#groups, name);
    for (const [name, group] of this.#groups) group.add(seed, amounts.get(name) ?? 0);
    this.#seeds.push(seed);
  }

  get report(): MeasureReport {
    const by = this.#groups && Array.from(this.#groups, ([group, { report }]) => ({ group, ...report }));
    return { ...this.#total.report, by: by?.sort((a, b) => Math.abs(b.mean ?? 0) - Math.abs(a.mean ?? 0)) };
  }

  /** A group that is first seen late had nothing in the matches before. */
  #begin(groups: Map<string, Distribution>, name: string): void {
    if (groups.size === MAX_MEASURE_GROUPS) {
      throw new InputError(`A --measure has more than ${MAX_MEASURE_GROUPS} groups. Group by a kind, not by an id.`);
    }
    const group = new Distribution();
    for (const seed of this.#seeds) group.add(seed, 0);
    groups.set(name, group);
  }
}
