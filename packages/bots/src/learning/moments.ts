/** The running mean and deviation of each entry of a vector. */
export class Moments {
  readonly #sums: Float64Array;
  readonly #squares: Float64Array;
  #count = 0;

  constructor(size: number) {
    this.#sums = new Float64Array(size);
    this.#squares = new Float64Array(size);
  }

  add(vector: ArrayLike<number>): void {
    for (let index = 0; index < vector.length; index++) {
      this.#sums[index] += vector[index];
      this.#squares[index] += vector[index] * vector[index];
    }
    this.#count++;
  }

  /** Makes all that has been added count for less, since play changes as it is learnt. */
  fade(factor: number): void {
    for (let index = 0; index < this.#sums.length; index++) {
      this.#sums[index] *= factor;
      this.#squares[index] *= factor;
    }
    this.#count *= factor;
  }

  mean(index: number): number {
    return this.#count > 0 ? this.#sums[index] / this.#count : 0;
  }

  variance(index: number): number {
    return this.#count > 0 ? Math.max(0, this.#squares[index] / this.#count - this.mean(index) ** 2) : 0;
  }
}
