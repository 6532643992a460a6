/** Does a batch of work, and says how many units that was. */
export type Work = () => number | Promise<number>;

/** A line of the report. */
export interface Measurement {
  readonly work: string;
  readonly ours: string;
  readonly beside?: string;
  readonly ratio?: string;
}

interface RaceOptions {
  readonly rounds?: number;
  /** Each turn lasts at least this long. */
  readonly turnMs?: number;
  /** Work that other processes or threads do has no CPU time here. */
  readonly clock?: "cpu" | "wall";
}

const PAIRS = { count: 13, sliceMs: 50, warmUpMs: 1500 };

const CLOCKS = {
  cpu(): number {
    const { user, system } = process.cpuUsage();
    return (user + system) / 1000;
  },
  wall: (): number => performance.now(),
};

/** Units a second for each contender. They take turns, the first round only warms up, and the best round counts. */
export async function race<Name extends string>(
  contenders: Record<Name, Work>,
  { rounds = 8, turnMs = 500, clock = "cpu" }: RaceOptions = {},
): Promise<Record<Name, number>> {
  const now = CLOCKS[clock];
  const best: Record<string, number> = {};
  for (let round = 0; round <= rounds; round++) {
    for (const [name, work] of Object.entries<Work>(contenders)) {
      const rate = await rateOf(work, turnMs, now);
      if (round > 0) best[name] = Math.max(best[name] ?? 0, rate);
    }
  }
  return best;
}

/**
 * How many times as fast one contender is as another, in each of many pairs of short slices, sorted. What slows the
 * machine slows both halves of a pair, so their median holds where separate runs differ by 2×.
 */
export async function pairedRatios(ours: Work, theirs: Work, clock: keyof typeof CLOCKS = "cpu"): Promise<number[]> {
  const slice = (work: Work): Promise<number> => rateOf(work, PAIRS.sliceMs, CLOCKS[clock]);
  for (const work of [ours, theirs]) {
    // The first run may wait for a process to start, which would use up the warm-up.
    await work();
    await rateOf(work, PAIRS.warmUpMs, CLOCKS[clock]);
  }
  const ratios: number[] = [];
  for (let pair = 0; pair < PAIRS.count; pair++) {
    // Each goes first in every other pair, as the second pays for the garbage of the first.
    ratios.push(
      pair % 2 === 0 ? (await slice(ours)) / (await slice(theirs)) : 1 / ((await slice(theirs)) / (await slice(ours))),
    );
  }
  return ratios.sort((a, b) => a - b);
}

async function rateOf(work: Work, leastMs: number, now: () => number): Promise<number> {
  const start = now();
  let units = 0;
  do units += await work();
  while (now() - start < leastMs);
  return (units / (now() - start)) * 1000;
}

/** A number to three significant digits. */
export function rounded(value: number): string {
  return value.toLocaleString("en-US", { maximumSignificantDigits: 3 });
}

export function perSecond(rate: number, unit: string): string {
  return `${rate >= 1e6 ? `${rounded(rate / 1e6)} M` : rounded(rate)} ${unit}/s`;
}

/** How long one unit takes at a rate. */
function timeEach(rate: number): string {
  if (rate <= 1) return `${rounded(1 / rate)} s`;
  return rate <= 1000 ? `${rounded(1e3 / rate)} ms` : `${rounded(1e6 / rate)} µs`;
}

/** A row for two rates, where ours should be the higher. */
export function faster(work: string, unit: string, ours: number, rival: string, theirs: number): Measurement {
  const beside = `${rival}, ${perSecond(theirs, unit)}`;
  return { work, ours: perSecond(ours, unit), beside, ratio: `${rounded(ours / theirs)}× the speed` };
}

/** A row for two rates, where the other is a floor on the time. */
export function costs(work: string, ours: number, floor: string, theirs: number): Measurement {
  return {
    work,
    ours: timeEach(ours),
    beside: `${floor}, ${timeEach(theirs)}`,
    ratio: `${rounded(theirs / ours)}× the time`,
  };
}

/** Every contender picks its moves with this, so that the cost of picking is the same for all. */
export function anyOf<T>(items: readonly T[]): T {
  return items[Math.floor(Math.random() * items.length)];
}

/** A job that is one unit of work. */
export function once(job: () => unknown): Work {
  return async () => {
    await job();
    return 1;
  };
}
