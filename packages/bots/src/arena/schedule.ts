import { counted, InputError } from "@turnlog/base";

const MAX_BOTS = 100;
const MAX_ROUND = 100_000;

/** For each seat or side, the index of its bot. */
export type Lineup = readonly number[];

/**
 * The matches of one round, which share a seed: every table of bots, in every rotation. So each bot plays each
 * side equally often. With fewer bots than sides, they repeat around the table.
 */
export function roundOf(bots: number, sides: number): Lineup[] {
  if (bots < 1 || bots > MAX_BOTS) throw new InputError(`An arena takes 1 to ${MAX_BOTS} bots, not ${bots}.`);
  const lineups = new Map<string, Lineup>();
  for (const table of bots >= sides ? combinations(bots, sides, 0) : repetitions(bots, sides)) {
    for (let shift = 0; shift < sides; shift++) {
      const lineup = [...table.slice(shift), ...table.slice(0, shift)];
      lineups.set(lineup.join(), lineup);
    }
    if (lineups.size > MAX_ROUND) {
      const round = `A round robin of ${bots} bots at ${sides} sides`;
      throw new InputError(`${round} has more than ${counted(MAX_ROUND, "match", "matches")} a seed. Name fewer bots.`);
    }
  }
  return [...lineups.values()];
}

function* combinations(bots: number, size: number, first: number): Generator<number[]> {
  if (size === 0) return yield [];
  for (let bot = first; bot <= bots - size; bot++) {
    for (const rest of combinations(bots, size - 1, bot + 1)) yield [bot, ...rest];
  }
}

function repetitions(bots: number, sides: number): number[][] {
  return Array.from({ length: bots }, (_, first) => Array.from({ length: sides }, (_, seat) => (first + seat) % bots));
}

/** Tells apart bots of one name: `random`, `random#2`. */
export function distinctNames(names: readonly string[]): string[] {
  const taken = new Set<string>();
  return names.map((name) => {
    let label = name;
    for (let copy = 2; taken.has(label); copy++) label = `${name}#${copy}`;
    taken.add(label);
    return label;
  });
}
