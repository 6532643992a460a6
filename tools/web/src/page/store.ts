import { useSyncExternalStore } from "react";

/** Something that changes by itself, and tells the components that draw it. */
export class Store {
  #version = 0;
  readonly #listeners = new Set<() => void>();

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  readonly version = (): number => this.#version;

  protected changed(): void {
    this.#version++;
    for (const listener of this.#listeners) listener();
  }
}

/** Draws the component again whenever the store changes. */
export function useStore(store: Store): void {
  useSyncExternalStore(store.subscribe, store.version);
}
