import type { Delta, ReplayData } from "../replay-data.ts";

const KEEP_EVERY = 64;

/** The picture at any step, rebuilt from the nearest one kept. */
export function pictureSource({ start, frames }: ReplayData): (step: number) => unknown {
  const kept = [start];
  return (step) => {
    const nearest = Math.min(Math.floor(step / KEEP_EVERY), kept.length - 1);
    let picture = kept[nearest];
    for (let next = nearest * KEEP_EVERY + 1; next <= step; next++) {
      const { delta } = frames[next - 1];
      if (delta) picture = applyDelta(picture, delta);
      if (next % KEEP_EVERY === 0) kept[next / KEEP_EVERY] = picture;
    }
    return picture;
  };
}

/** A new value, which shares with the old all that the delta leaves alone. */
export function applyDelta(before: unknown, delta: Delta): unknown {
  if (Array.isArray(delta)) return delta[0];
  const parts = new Map(partsOf(before));
  for (const [key, change] of Object.entries(delta)) parts.set(key, applyDelta(parts.get(key), change));
  if (!Array.isArray(before)) return Object.fromEntries([...parts].filter(([, part]) => part !== undefined));
  const length = Number(parts.get("length") ?? before.length);
  return Array.from({ length }, (_, index) => parts.get(String(index)));
}

/** The fields of an object or the items of a list. Anything else has none. */
export function partsOf(value: unknown): [string, unknown][] {
  return typeof value === "object" && value !== null ? Object.entries(value) : [];
}
