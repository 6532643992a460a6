import type { Interval } from "@turnlog/bots";

export function number(value: number | bigint, digits = 0): string {
  const fraction = { minimumFractionDigits: digits, maximumFractionDigits: digits };
  return new Intl.NumberFormat("en-US", { ...fraction, signDisplay: "negative" }).format(value);
}

/** How many decimals suit a mean of this size. */
export function digitsFor(mean: number): number {
  return Math.abs(mean) < 10 ? 3 : 1;
}

export function percent(share: number): string {
  return `${number(100 * share, 1)}%`;
}

export function intervalText(interval: Interval | null, format: (end: number) => string): string {
  return interval ? interval.map((end) => format(end)).join(" to ") : "-";
}
