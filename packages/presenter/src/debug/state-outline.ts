import { formatPath, isContainer, type Path, pairItems, sameJson, valueAt } from "@turnlog/base";
import { clamp } from "../steps.ts";
import { describeFlow, type Turnover, turnoverOf } from "./outline-notes.ts";

/** A state, or what a viewer may see of it, with the one before the step or event in hand. */
export interface BeforeAndAfter<Value = unknown> {
  readonly before: Value;
  readonly after: Value;
}

/** One row of the outline. */
export interface Field extends BeforeAndAfter {
  readonly path: Path;
  readonly isChanged: boolean;
  readonly isOpen: boolean;
  /** Words to show in place of the value while it is folded. */
  readonly summary?: string;
  /** Of a list of plain values that some have left or joined. */
  readonly turnover?: Turnover;
}

/** The state as a tree. What has just changed unfolds by itself, unless it was folded by hand. */
export class StateOutline {
  readonly #foldedByHand = new Map<string, boolean>();
  #chosen: Path | undefined;

  /** Keeps the cursor on its field while the steps go by, and returns that field. */
  hold(states: BeforeAndAfter): Path | undefined {
    this.move(states, 0);
    const chosen = this.#chosen;
    // An item that has left has no path, so its list stands for it.
    return chosen && Array.isArray(valueAt(states.after, chosen.slice(0, -1))) && typeof chosen.at(-1) === "string"
      ? chosen.slice(0, -1)
      : chosen;
  }

  /** Lets the cursor go to the first change of each step again. */
  release(): void {
    this.#chosen = undefined;
  }

  move(states: BeforeAndAfter, by: number): void {
    const fields = this.#fields(states);
    this.#chosen = fields.at(clamp(this.#indexIn(fields) + by, 0, fields.length - 1))?.path;
  }

  /** Folds or unfolds the chosen field. A plain value folds its parent. */
  toggle(states: BeforeAndAfter): void {
    const fields = this.#fields(states);
    const field = fields.at(this.#indexIn(fields));
    if (!field) return;
    const isBranch = isContainer(field.after) || field.path.length === 1;
    this.#chosen = isBranch ? field.path : field.path.slice(0, -1);
    this.#foldedByHand.set(formatPath(this.#chosen), !isBranch || field.isOpen);
  }

  /** Folds or unfolds a field, wherever the cursor is. */
  fold({ path, isOpen }: Field): void {
    this.#foldedByHand.set(formatPath(path), isOpen);
  }

  /** The fields that are in sight, and the index of the chosen one. */
  rows(states: BeforeAndAfter): { fields: Field[]; chosen: number } {
    const fields = this.#fields(states);
    return { fields, chosen: this.#indexIn(fields) };
  }

  #indexIn(fields: readonly Field[]): number {
    const chosen = this.#chosen;
    const index = chosen
      ? fields.findLastIndex(({ path }) => isWithin(chosen, path))
      : fields.findIndex(({ isChanged, isOpen, summary }) => isChanged && !isOpen && !summary);
    return Math.max(0, index);
  }

  #fields(parent: BeforeAndAfter, above: Path = []): Field[] {
    return partsOf(parent).flatMap(({ key, before, after }) => {
      const path = [...above, key];
      const isChanged = !sameJson(before, after);
      const holdsChosen =
        this.#chosen !== undefined && this.#chosen.length > path.length && isWithin(this.#chosen, path);
      // The kit's bookkeeping changes with nearly every step, and would crowd out what the game has changed.
      const summary = above.length === 0 && key === "flow" ? describeFlow(after) : undefined;
      const turnover = isChanged ? turnoverOf(before, after) : undefined;
      const opensItself = holdsChosen || (isChanged && isContainer(before) && !summary && !turnover);
      const isOpen = isContainer(after) && !(this.#foldedByHand.get(formatPath(path)) ?? !opensItself);
      const field = { path, before, after, isChanged, isOpen, summary, turnover };
      return isOpen ? [field, ...this.#fields(field, path)] : [field];
    });
  }
}

function isWithin(path: Path, ancestor: Path): boolean {
  return ancestor.every((key, index) => path[index] === key);
}

/** The fields or items of a value. An item that has left its list is a row such as "was 2". */
function partsOf({ before, after }: BeforeAndAfter): (BeforeAndAfter & { readonly key: string | number })[] {
  if (Array.isArray(after)) {
    const old = Array.isArray(before) ? before : [];
    return pairItems(old, after).map(({ from = -1, to = -1 }) => {
      return { key: to < 0 ? `was ${from}` : to, before: old[from], after: after[to] };
    });
  }
  const present = (value: unknown): string[] =>
    isContainer(value) && !Array.isArray(value) ? Object.keys(value).filter((key) => value[key] !== undefined) : [];
  return [...new Set([...present(after), ...present(before)])].map((key) => {
    return { key, before: valueAt(before, [key]), after: valueAt(after, [key]) };
  });
}
