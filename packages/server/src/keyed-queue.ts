/** Runs jobs that share a key one after another, in the order in which they came. */
export class KeyedQueue {
  readonly #last = new Map<PropertyKey, Promise<unknown>>();

  /** Whether a job with this key is running or waiting. */
  has(key: PropertyKey): boolean {
    return this.#last.has(key);
  }

  /** A job joins the queues of all its keys at once, so two jobs can never wait for each other. */
  run<T>(keys: readonly PropertyKey[], job: () => Promise<T>): Promise<T> {
    const result = Promise.all(keys.map((key) => this.#last.get(key))).then(job);
    const leave = (): void => {
      for (const key of keys) if (this.#last.get(key) === done) this.#last.delete(key);
    };
    const done = result.then(leave, leave);
    for (const key of keys) this.#last.set(key, done);
    return result;
  }
}
