export function clamp(value: number, min: number, max: number): number {
  return Math.max(min, Math.min(max, value));
}

/** How many of some ascending steps are at or before one. */
export function countUpTo(steps: readonly number[], step: number): number {
  let [low, high] = [0, steps.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (steps[middle] <= step) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The nearest of some ascending steps that lies after a step, or before it. */
export function nextOf(steps: readonly number[], step: number, direction: -1 | 1): number | undefined {
  return direction === 1 ? steps[countUpTo(steps, step)] : steps[countUpTo(steps, step - 1) - 1];
}
