import { copy, InputError, isContainer, type Path, sameJson, snapshot, valueAt } from "@turnlog/base";
import type { Lens } from "@turnlog/engine/internal";
import { FieldSearch } from "./field-search.ts";
import { type Birth, FollowedItem } from "./followed-item.ts";
import { pathInto } from "./path.ts";

/** Keeps the value at one path of a state that changes in place. */
export class PathWatcher {
  /** A copy, which later changes leave alone. It shares with the last all that is unchanged, so that a long history fits in memory. */
  value: unknown;
  readonly #lens: Lens;
  readonly #path: Path;
  readonly #search: FieldSearch;
  /** For each key of the path, if it is an index whose item is followed. */
  readonly items: readonly (FollowedItem | undefined)[];
  #readings = 0;
  #hasExisted = false;

  /** With `following`, an index stays with its item as that moves. It may name the item for each key of the path. */
  constructor(lens: Lens, state: object, path: string | Path, following?: readonly (Birth | undefined)[]) {
    this.#lens = lens;
    this.#path = pathInto(lens.state(state), path);
    this.#search = new FieldSearch(this.#path);
    this.items = this.#path.map((key, depth) =>
      following && typeof key === "number" ? new FollowedItem(key, following[depth]) : undefined,
    );
    this.update(state);
  }

  /** Reads the value again, and says whether it has changed. */
  update(state: object): boolean {
    const view = this.#lens.state(state);
    const reading = this.#readings++;
    const value = this.#path.reduce<unknown>((whole, key, depth) => {
      const item = this.items[depth];
      return item ? item.findIn(whole, reading) : valueAt(whole, [key]);
    }, view);
    this.#hasExisted ||= value !== undefined || valueAt(view, this.#path) !== undefined;
    if (!this.#hasExisted) this.#search.look(view);
    if (sameJson(this.value, value)) return false;
    this.value = isContainer(this.value) && isContainer(value) ? snapshot(this.value, value) : copy(value);
    return true;
  }

  assertExisted(): void {
    if (!this.#hasExisted) throw new InputError(`In this record, ${this.#search.explain("state")}`);
  }
}
