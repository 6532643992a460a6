import { useCallback, useEffect, useEffectEvent, useSyncExternalStore } from "react";

/** Something that changes by itself, and tells the components that draw it. */
export class Store {
  #version = 0;
  readonly #listeners = new Set<() => void>();

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  readonly version = (): number => this.#version;

  /** Resolves now, or at the first change after which the condition holds. */
  until(holds: () => boolean): Promise<void> {
    return new Promise((resolve) => {
      const check = (): void => {
        if (!holds()) return;
        stop();
        resolve();
      };
      const stop = this.subscribe(check);
      check();
    });
  }

  protected changed(): void {
    this.#version++;
    for (const listener of this.#listeners) listener();
  }
}

/** Draws the component again whenever the store changes. */
export function useStore(store: Store): void {
  useSyncExternalStore(store.subscribe, store.version);
}

/** A phone, either way up. The style sheets say the same. */
export const SMALL_SCREEN = "(max-width: 760px), (max-height: 500px)";

export function useMediaQuery(query: string): boolean {
  const subscribe = useCallback(
    (listener: () => void) => {
      const list = matchMedia(query);
      list.addEventListener("change", listener);
      return () => list.removeEventListener("change", listener);
    },
    [query],
  );
  return useSyncExternalStore(subscribe, () => matchMedia(query).matches);
}

/** Offers a screen every key that is not meant for a field, a dialog or the browser. `press` says if it took it. */
export function useKeys(press: (event: KeyboardEvent) => boolean): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const isTyped = event.target instanceof Element && event.target.matches(TAKES_ALL_KEYS);
    if (isTyped || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
    if (press(event)) event.preventDefault();
  });
  useEffect(() => {
    window.addEventListener("keydown", onKey);
    return () => window.removeEventListener("keydown", onKey);
  }, []);
}

const TAKES_ALL_KEYS = "textarea, input:not([type=range], [type=checkbox]), dialog, dialog *";

/**
 * Whether a key belongs to the control that has the focus. One that was merely clicked keeps the focus too, and must
 * not take the next Space for itself.
 */
export function isForControl({ key, target }: KeyboardEvent): boolean {
  const isControl = target instanceof Element && target.matches("button, a, select, input[type=checkbox], summary");
  return (key === " " || key === "Enter") && isControl && target !== clicked;
}

let clicked: Element | null = null;
addEventListener("pointerdown", ({ target }) => {
  clicked = target instanceof Element ? target.closest("button, a, select, input, summary") : null;
});
addEventListener("keydown", ({ key }) => {
  if (key === "Tab") clicked = null;
});
