/// <reference path="./xor4096.d.ts" />

import type seedrandom from "seedrandom";
// The package's main file would bring six more generators into a page, and ask for Node's `crypto`.
import xor4096 from "seedrandom/lib/xor4096.js";

/** A seeded source of chance. A method takes one draw, unless it says otherwise. */
export interface Random {
  /** A number from 0 up to, but not including, 1. */
  float(): number;
  /** A whole number from `min` to `max`, both included. Among more than 2³² numbers, it takes two draws. */
  int(min: number, max: number): number;
  /** One of the items, each as likely as the next. */
  pick<T>(items: readonly T[]): T;
  /** One of the items, with a chance in proportion to its weight. */
  weighted<T>(items: readonly T[], weightOf: (item: T) => number): T;
  /** A shuffled copy. Takes one draw fewer than there are items. */
  shuffle<T>(items: readonly T[]): T[];
}

/** A source of chance that gives the same draws for the same seed, on any machine. */
export function createRandom(seed: string): Random {
  return new Stream(String(seed));
}

/** 128 random bits, for a match that was given no seed. */
export function freshSeed(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** How many numbers `random.int` chooses among. */
export function countBetween(min: number, max: number): number {
  if (Number.isInteger(min) && Number.isInteger(max) && min <= max) return max - min + 1;
  throw new RangeError(`random.int(${min}, ${max}) needs two whole numbers, the smaller first`);
}

/** The sum of the weights of `random.weighted`. */
export function totalWeight(weights: readonly number[]): number {
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  if (total > 0 && Number.isFinite(total) && !weights.some((weight) => weight < 0)) return total;
  throw new RangeError("random.weighted needs weights from 0 up, at least one of them above 0");
}

/** How many different values one draw can have. */
const DRAW_VALUES = 2 ** 32;

type Snapshot = { readonly draws: number; readonly state: seedrandom.State.Xor4096 };

/** The one stream of a match. Its seed and its count of draws say all there is to know about it. */
export class Stream implements Random {
  #seed: string | undefined;
  #draws: number;
  // Seeding costs more than a short playout, so it waits for the first draw.
  #generator: seedrandom.StatefulPRNG<seedrandom.State.Xor4096> | undefined;
  // Spares a copy of a long stream from drawing its way back to where the original stood.
  #snapshot: Snapshot | undefined;

  constructor(seed: string | undefined, draws = 0) {
    this.#seed = seed;
    this.#draws = draws;
  }

  get seed(): string {
    this.#seed ??= freshSeed();
    return this.#seed;
  }

  get draws(): number {
    return this.#draws;
  }

  /** An independent stream with the same seed, by default at the same position. Going forward is cheapest. */
  copyAt(draws: number = this.#draws): Stream {
    if (this.#generator && this.#snapshot?.draws !== this.#draws) {
      this.#snapshot = { draws: this.#draws, state: this.#generator.state() };
    }
    const stream = new Stream(this.seed, draws);
    if (this.#snapshot && this.#snapshot.draws <= draws) stream.#snapshot = this.#snapshot;
    return stream;
  }

  float(): number {
    const generator = this.#generator ?? this.#startGenerator();
    this.#draws++;
    return generator();
  }

  int(min: number, max: number): number {
    const count = countBetween(min, max);
    return count <= DRAW_VALUES ? min + Math.floor(this.float() * count) : this.#wideInt(min, max);
  }

  pick<T>(items: readonly T[]): T {
    if (items.length === 0) throw new RangeError("random.pick needs at least one item");
    return items[Math.floor(this.float() * items.length)];
  }

  weighted<T>(items: readonly T[], weightOf: (item: T) => number): T {
    const weights = items.map((item) => weightOf(item));
    const total = totalWeight(weights);
    let remaining = this.float() * total;
    for (let index = 0; index < items.length; index++) {
      remaining -= weights[index];
      if (remaining < 0) return items[index];
    }
    // Rounding can leave a remainder.
    return items[weights.findLastIndex((weight) => weight > 0)];
  }

  shuffle<T>(items: readonly T[]): T[] {
    const shuffled = [...items];
    for (let last = shuffled.length - 1; last > 0; last--) {
      const other = this.int(0, last);
      [shuffled[last], shuffled[other]] = [shuffled[other], shuffled[last]];
    }
    return shuffled;
  }

  #wideInt(min: number, max: number): number {
    const bits = (BigInt(this.float() * DRAW_VALUES) << 32n) | BigInt(this.float() * DRAW_VALUES);
    return Number(BigInt(min) + ((bits * (BigInt(max) - BigInt(min) + 1n)) >> 64n));
  }

  #startGenerator(): () => number {
    const generator = xor4096(this.seed, { state: this.#snapshot?.state ?? true });
    for (let drawn = this.#snapshot?.draws ?? 0; drawn < this.#draws; drawn++) generator();
    this.#generator = generator;
    return generator;
  }
}
