import { type Change, changesBetween, copy, isContainer, type Path, valueAt } from "@turnlog/base";
import { foldInPlace } from "@turnlog/engine/internal";
import type { Timeline } from "../timeline.ts";

/** What each event of a step changed. It costs what the events touch, however large the state is. */
export function changesByEvent(timeline: Timeline, step: number): Change[][] {
  const [before, state] = [timeline.stateAt(step, 0), timeline.stateAt(step, 0)];
  return timeline.step(step).events.map((event) => {
    const writes = new WriteTracker(state);
    foldInPlace(timeline.game, writes.proxy, [event]);
    return writes.settle(before, []);
  });
}

/**
 * Notes where one event writes in a container. A value that the event moves keeps its tracker and so its old path,
 * which does no harm: both the place that it left and the one that it went to have been written.
 */
class WriteTracker {
  readonly proxy: object;
  readonly #target: object;
  readonly #written = new Set<string>();
  readonly #parts = new Map<string, WriteTracker>();

  constructor(target: object) {
    this.#target = target;
    this.proxy = new Proxy(target, {
      get: (_, key) => this.#read(key),
      deleteProperty: (_, key) => this.#write(key) && Reflect.deleteProperty(target, key),
      defineProperty: (_, key, field) => this.#write(key, field.value) && Reflect.defineProperty(target, key, field),
    });
  }

  /** What differs from `before`, which is then brought up to date. Proxies that the event stored are made plain. */
  settle(before: object, path: Path): Change[] {
    const target = this.#target;
    const changes = this.#touchedKeys(before).flatMap((key) => {
      const [old, now] = [valueAt(before, [key]), valueAt(target, [key])];
      if (!this.#written.has(String(key))) {
        return isContainer(old) ? (this.#parts.get(String(key))?.settle(old, [...path, key]) ?? []) : [];
      }
      for (const holder of [before, target]) {
        if (Object.hasOwn(target, key)) put(holder, key, copy(now));
        else Reflect.deleteProperty(holder, key);
      }
      return changesBetween(old, copy(now), [...path, key]);
    });
    if (Array.isArray(before) && Array.isArray(target)) before.length = target.length;
    return changes;
  }

  #read(key: string | symbol): unknown {
    const value: unknown = Reflect.get(this.#target, key);
    if (!isContainer(value) || typeof key !== "string" || this.#written.has(key)) return value;
    if (!Object.hasOwn(this.#target, key)) return value;
    const part = this.#parts.get(key) ?? new WriteTracker(value);
    this.#parts.set(key, part);
    return part.proxy;
  }

  #write(key: string | symbol, value?: unknown): true {
    const target = this.#target;
    if (key === "length" && Array.isArray(target)) {
      for (let index = Number(value); index < target.length; index++) this.#written.add(String(index));
    } else if (typeof key === "string") this.#written.add(key);
    return true;
  }

  /** In the order in which `changesBetween` would come to them. */
  #touchedKeys(before: object): (string | number)[] {
    const keys = new Set([...this.#written, ...this.#parts.keys()]);
    if (Array.isArray(before)) return Array.from(keys, Number).sort((a, b) => a - b);
    if (keys.size <= 1) return [...keys];
    return [...new Set([...Object.keys(before), ...Object.keys(this.#target)])].filter((key) => keys.has(key));
  }
}

// An assignment to `__proto__` would not make a field.
function put(holder: object, key: string | number, value: unknown): void {
  Object.defineProperty(holder, key, { value, writable: true, enumerable: true, configurable: true });
}
