import { frozenCopy } from "./json/freeze.ts";
import { roughSize } from "./json/size.ts";
import { PackedJson } from "./packed-json.ts";
import type { Step } from "./rules.ts";

const CHUNK_STEPS = 256;
/** A prime, so that the samples do not keep in step with a round of turns. */
const SAMPLE_INTERVAL = 17;
/** In characters of JSON. The steps after this many are packed, so that millions of them fit in a small heap. */
const LIVE_SIZE = 24 * 2 ** 20;
/** A step wraps its events in two levels of its own, which do not count against their depth. */
export const STEP_DEPTH = -2;

/** The frozen steps of a match, in chunks. Forks share the chunks, so forking copies no step. */
export class StepList<S extends Step> {
  length = 0;
  #full: (readonly S[] | PackedJson<readonly S[]>)[] = [];
  #last: S[] = [];
  /** The chunk that this list was cut from, until a step is added and its first steps are copied. */
  #shared: readonly S[] | undefined;
  /** The size of all the steps through each chunk, as far as the first that passes `LIVE_SIZE`. */
  #liveSizes: number[] = [];
  #unpacked: { readonly from: object; readonly steps: readonly S[] } | undefined;

  add(step: S): void {
    if (this.#shared) this.#last = this.#shared.slice(0, this.length - this.#full.length * CHUNK_STEPS);
    this.#shared = undefined;
    if (this.#last.length === CHUNK_STEPS) this.#closeChunk();
    this.#last.push(step);
    this.length++;
  }

  /** A step, counting from 0. */
  at(index: number): S {
    return this.#chunk(Math.floor(index / CHUNK_STEPS))[index % CHUNK_STEPS];
  }

  /** An independent list of the first `length` steps. */
  first(length: number): StepList<S> {
    const list = new StepList<S>();
    const whole = Math.max(0, Math.ceil(length / CHUNK_STEPS) - 1);
    list.length = length;
    list.#full = this.#full.slice(0, whole);
    list.#liveSizes = this.#liveSizes.slice(0, whole);
    list.#shared = this.#chunk(whole);
    return list;
  }

  #closeChunk(): void {
    const size = this.#liveSizes.at(-1) ?? 0;
    if (size < LIVE_SIZE) this.#liveSizes.push(size + estimateSize(this.#last));
    // A chunk of very large steps would not fit in one string.
    const isPacked = size >= LIVE_SIZE && roughSize(this.#last) < LIVE_SIZE;
    this.#full.push(isPacked ? new PackedJson<readonly S[]>(this.#last) : this.#last);
    this.#last = [];
  }

  #chunk(index: number): readonly S[] {
    const chunk = this.#full[index] ?? this.#shared ?? this.#last;
    if (!(chunk instanceof PackedJson)) return chunk;
    if (this.#unpacked?.from !== chunk) {
      this.#unpacked = { from: chunk, steps: frozenCopy<readonly S[]>(chunk.unpack(), "steps", STEP_DEPTH - 1) };
    }
    return this.#unpacked.steps;
  }
}

function estimateSize(steps: readonly Step[]): number {
  return roughSize(steps.filter((_, index) => index % SAMPLE_INTERVAL === 0)) * SAMPLE_INTERVAL;
}
