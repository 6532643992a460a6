import type { Random } from "@turnlog/engine";

/** A value, give or take up to a tenth. */
export function vary(random: Random, value: number): number {
  const spread = Math.floor(value / 10);
  return random.int(value - spread, value + spread);
}

/** Whether a roll from 0 to 99 is at most the threshold: a chance of one per cent more than it. */
export function rollsUpTo(random: Random, threshold: number): boolean {
  return random.int(0, 99) <= threshold;
}
