import { Stream } from "@turnlog/engine/internal";

/** A stream that can be wound to any position at no cost, as every position of an exploration needs. */
export class SeekableStream extends Stream {
  position = 0;
  readonly #drawn: number[] = [];

  override get draws(): number {
    return this.position;
  }

  override float(): number {
    while (this.#drawn.length <= this.position) this.#drawn.push(super.float());
    return this.#drawn[this.position++];
  }
}
