import { InputError } from "turnlog";
import { copy, type Lens, type Path, sameJson, valueAt } from "#engine";
import { FieldSearch } from "./field-search.ts";
import { pathInto } from "./path.ts";

/** Keeps the value at one path of a state that changes in place. */
export class Watch {
  /** A copy, which later changes leave alone. */
  value: unknown;
  readonly #lens: Lens;
  readonly #path: Path;
  readonly #search: FieldSearch;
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
    if (sameJson(value, this.value)) return false;
    this.value = copy(value);
    return true;
  }

  assertExisted(): void {
    if (!this.#hasExisted) throw new InputError(`In this record, ${this.#search.explain("state")}`);
  }
}
