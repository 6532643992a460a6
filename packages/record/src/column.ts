/** A growing list of whole numbers below 2³², at four bytes each and outside the garbage collector's care. */
export class Column {
  length = 0;
  #values = new Uint32Array(256);

  push(value: number): void {
    if (this.length === this.#values.length) {
      const grown = new Uint32Array(this.length * 2);
      grown.set(this.#values);
      this.#values = grown;
    }
    this.#values[this.length++] = value;
  }

  at(index: number): number {
    return this.#values[index];
  }
}
