import { isContainer } from "@turnlog/base";
import type { Delta, ReplaySnapshot, Track } from "../../page-data.ts";

const KEEP_EVERY = 64;

/** The snapshot at any step of a track, rebuilt from the nearest one kept. Each shares with the last what it can. */
export class ReplaySnapshots {
  readonly #frames: Track["frames"];
  readonly #kept: ReplaySnapshot[];
  #recent: { step: number; snapshot: ReplaySnapshot }[] = [];

  constructor({ start, frames }: Pick<Track, "start" | "frames">) {
    this.#frames = frames;
    this.#kept = [start];
  }

  at(step: number): ReplaySnapshot {
    const index = Math.min(Math.floor(step / KEEP_EVERY), this.#kept.length - 1);
    let nearest = { step: index * KEEP_EVERY, snapshot: this.#kept[index] };
    for (const recent of this.#recent) if (recent.step <= step && recent.step >= nearest.step) nearest = recent;
    let { snapshot } = nearest;
    for (let next = nearest.step + 1; next <= step; next++) {
      snapshot = advance(snapshot, this.#frames[next - 1].delta);
      if (next % KEEP_EVERY === 0) this.#kept[next / KEEP_EVERY] = snapshot;
    }
    if (nearest.step !== step) this.#recent = [...this.#recent.slice(-2), { step, snapshot }];
    return snapshot;
  }

  /** After so many of a step's sentences. A track without its events' deltas changes only with the last. */
  within(step: number, sentences: number): ReplaySnapshot {
    const { events, eventDeltas = [] } = this.#frames[step - 1];
    if (sentences >= events.length) return this.at(step);
    return eventDeltas.slice(0, sentences).reduce(advance, this.at(step - 1));
  }
}

function advance(snapshot: ReplaySnapshot, delta: Delta | null | undefined): ReplaySnapshot {
  return delta ? Object(applyDelta(snapshot, delta)) : snapshot;
}

/** A new value, which shares with the old all that the delta leaves alone. */
function applyDelta(before: unknown, delta: Delta): unknown {
  if (Array.isArray(delta)) return delta[0];
  if (Array.isArray(before)) {
    const list = [...before];
    for (const key in delta) Reflect.set(list, key, applyDelta(Reflect.get(before, key), delta[key]));
    return list;
  }
  // Through a map, in which a key such as `__proto__` is only a key.
  const parts = new Map(isContainer(before) ? Object.entries(before) : []);
  for (const [key, change] of Object.entries(delta)) {
    const part = applyDelta(parts.get(key), change);
    if (part === undefined) parts.delete(key);
    else parts.set(key, part);
  }
  return Object.fromEntries(parts);
}
