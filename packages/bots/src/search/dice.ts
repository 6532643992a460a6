import type { Random } from "@turnlog/engine";
import { Stream } from "@turnlog/engine/internal";
import { mix } from "./hash.ts";

const DRAW_VALUES = 2 ** 32;

/** Dice for imagined play (SplitMix32). Unlike a match's, they cost nothing to seed, so a search can do that at every step. */
export class Dice extends Stream {
  #state = 0;
  #draws = 0;

  constructor(state: number) {
    super("");
    this.#state = state | 0;
  }

  /** Dice that are seeded by one draw of others. */
  static from(random: Random): Dice {
    return new Dice(random.int(0, DRAW_VALUES - 1));
  }

  override get draws(): number {
    return this.#draws;
  }

  /** The same two numbers always give the same rolls. */
  reseed(first: number, second: number): void {
    this.#state = mix(mix(0, first), second);
  }

  override float(): number {
    return (this.#next() >>> 0) / DRAW_VALUES;
  }

  /** A whole number from 0 to `count` - 1, without the checks of `int`. */
  below(count: number): number {
    return (((this.#next() >>> 0) * count) / DRAW_VALUES) | 0;
  }

  override copyAt(): Dice {
    return new Dice(this.#state);
  }

  #next(): number {
    this.#draws++;
    this.#state = (this.#state + 0x9e3779b9) | 0;
    let bits = Math.imul(this.#state ^ (this.#state >>> 16), 0x21f0aaad);
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
    return bits ^ (bits >>> 15);
  }
}
