import { InputError, isContainer, type Path, valueAt } from "@turnlog/base";
import type { Lens } from "@turnlog/engine/internal";
import { FieldSearch } from "./field-search.ts";
import { pathInto } from "./path.ts";
import { ValueSnapshot } from "./snapshot.ts";

/** Keeps the value at one path of a state that changes in place. */
export class PathWatcher {
  /** A copy, which later changes leave alone. */
  value: unknown;
  readonly #lens: Lens;
  readonly #path: Path;
  readonly #search: FieldSearch;
  #snapshot: ValueSnapshot | undefined;
  #hasExisted = false;

  constructor(lens: Lens, state: object, path: string | Path) {
    this.#lens = lens;
    this.#path = pathInto(lens.state(state), path);
    this.#search = new FieldSearch(this.#path);
    this.update(state);
  }

  /** Reads the value again, and says whether it has changed. */
  update(state: object): boolean {
    const view = this.#lens.state(state);
    const value = valueAt(view, this.#path);
    if (value !== undefined) this.#hasExisted = true;
    if (!this.#hasExisted) this.#search.look(view);
    const before = this.value;
    this.#snapshot = isContainer(value) ? ValueSnapshot.of(value, this.#snapshot) : undefined;
    this.value = this.#snapshot ? this.#snapshot.value : value;
    return this.value !== before;
  }

  assertExisted(): void {
    if (!this.#hasExisted) throw new InputError(`In this record, ${this.#search.explain("state")}`);
  }
}
