export function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

/** The sample standard deviation; 0 for one value. */
export function deviation(values: readonly number[]): number {
  const centre = mean(values);
  return Math.sqrt(values.reduce((sum, value) => sum + (value - centre) ** 2, 0) / Math.max(1, values.length - 1));
}

/** Whether results beat others from the same worlds by more than so many standard errors. */
export function leads(results: readonly number[], others: readonly number[], errors: number): boolean {
  const gains = results.map((result, world) => result - others[world]);
  return gains.length > 1 && mean(gains) > (errors * deviation(gains)) / Math.sqrt(gains.length);
}
