/** One change on its way to the listeners, and what they threw. */
interface Delivery<Change> {
  readonly change: Change;
  readonly errors: unknown[];
  isOver: boolean;
}

interface Subscription<Change> {
  readonly listener: (change: Change) => void;
  readonly inbox: Delivery<Change>[];
  isRunning: boolean;
}

/**
 * Tells every listener of every change, in order, even if one of them throws or makes another change.
 * A listener is never called while it is running: it hears of its own changes when it has returned.
 */
export class Subscribers<Change> {
  #subscriptions: readonly Subscription<Change>[] = [];
  #outermost: Delivery<Change> | undefined;

  /** Returns a function that ends the subscription, once the listener has heard of all that happened before. */
  add(listener: (change: Change) => void): () => void {
    const subscription: Subscription<Change> = { listener, inbox: [], isRunning: false };
    this.#subscriptions = [...this.#subscriptions, subscription];
    return () => {
      this.#subscriptions = this.#subscriptions.filter((other) => other !== subscription);
      this.#deliver(subscription);
    };
  }

  /** Throws what the listeners threw, after all have heard. */
  publish(change: Change): void {
    if (this.#subscriptions.length === 0) return;
    const delivery: Delivery<Change> = { change, errors: [], isOver: false };
    this.#outermost ??= delivery;
    for (const { inbox } of this.#subscriptions) inbox.push(delivery);
    this.flush();
    delivery.isOver = true;
    if (this.#outermost === delivery) this.#outermost = undefined;
    const { errors } = delivery;
    if (errors.length > 0) throw errors.length === 1 ? errors[0] : new AggregateError(errors, errors.join("\n"));
  }

  /** To be called before a change, so that a listener which only watches finds things as each change left them. */
  flush(): void {
    if (this.#outermost) for (const subscription of this.#subscriptions) this.#deliver(subscription);
  }

  #deliver(subscription: Subscription<Change>): void {
    if (subscription.isRunning) return;
    subscription.isRunning = true;
    const { listener, inbox } = subscription;
    for (let delivery = inbox.shift(); delivery; delivery = inbox.shift()) {
      try {
        listener(delivery.change);
      } catch (error) {
        (delivery.isOver ? this.#outermost : delivery)?.errors.push(error);
      }
    }
    subscription.isRunning = false;
  }
}
