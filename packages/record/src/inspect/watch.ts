import { InputError } from "turnlog";
import { copy, isContainer, type Lens, type Path, sameJson, valueAt } from "#engine";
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
    const before = this.value;
    this.value = snapshot(value, before);
    return this.value !== before;
  }

  assertExisted(): void {
    if (!this.#hasExisted) throw new InputError(`In this record, ${this.#search.explain("state")}`);
  }
}

/** A copy that shares with the last one all that is unchanged, so that a large value's history fits in memory. */
function snapshot(value: unknown, last: unknown): unknown {
  if (!isContainer(value)) return value;
  if (!isContainer(last)) return copy(value);
  if (Array.isArray(value) && Array.isArray(last)) {
    let items: unknown[] = value.length === last.length ? last : last.slice(0, value.length);
    for (let index = 0; index < value.length; index++) {
      const item = snapshot(value[index], last[index]);
      if (item === items[index]) continue;
      if (items === last) items = [...last];
      items[index] = item;
    }
    return items;
  }
  if (sameJson(value, last)) return last;
  if (Array.isArray(value)) return copy(value);
  const fields = { ...value };
  for (const key in fields) if (isContainer(fields[key])) fields[key] = snapshot(fields[key], valueAt(last, [key]));
  return fields;
}
