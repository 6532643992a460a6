/** Plain JSON kept as UTF-8, which takes a fraction of the room of its objects, and none of it in the heap. */
export class PackedJson<T> {
  readonly #bytes: Uint8Array;

  constructor(value: T) {
    this.#bytes = new TextEncoder().encode(JSON.stringify(value));
  }

  /** A fresh copy of the value. */
  unpack(): T {
    return JSON.parse(new TextDecoder().decode(this.#bytes));
  }
}
