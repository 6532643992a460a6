import { Stream } from "@turnlog/engine/internal";

/** Hands out a record's random stream at each recorded position, however many draws the step before it took today. */
export class StreamCursor {
  #lent: Stream | undefined;
  // Never lent, so never ahead of the record: a stream can go back only by starting over.
  #anchor: Stream | undefined;

  at(seed: string, draws: number): Stream {
    if (this.#lent?.seed === seed && this.#lent.draws === draws) return this.#lent;
    if (this.#anchor?.seed !== seed || this.#anchor.draws > draws) this.#anchor = new Stream(seed, draws);
    while (this.#anchor.draws < draws) this.#anchor.float();
    this.#lent = this.#anchor.copyAt();
    return this.#lent;
  }
}
