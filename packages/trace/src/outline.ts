import { blocksWorthShowing, everyBlock } from "./fold.ts";
import { rowsOf, type TraceRow } from "./rows.ts";
import type { Trace } from "./trace.ts";
import { type Block, descend, isBlock } from "./tree.ts";

/** A trace that a person folds and unfolds, with a chosen row. */
export class TraceOutline {
  rows: readonly TraceRow[];
  chosen = 0;
  #open: Set<Block>;
  #isAllOpen = false;

  constructor(readonly trace: Trace) {
    this.#open = blocksWorthShowing(trace);
    this.rows = rowsOf(trace, this.#open);
  }

  get row(): TraceRow | undefined {
    return this.rows[this.chosen];
  }

  move(by: number): void {
    this.chosen = Math.max(0, Math.min(this.chosen + by, this.rows.length - 1));
  }

  /** Chooses an event's row, and unfolds the calls on the way to it. */
  showEvent(index: number): void {
    const emits = (block: Block): boolean => {
      for (const node of descend([block])) if (node.kind === "event" && node.index === index) return true;
      return false;
    };
    for (const node of descend(this.trace.nodes))
      if (isBlock(node) && node.isEventful && emits(node)) this.#open.add(node);
    this.#layOut((row) => row.event === index);
  }

  /** Unfolds what is folded at the chosen row, or else folds the call that the row is in. */
  toggle(): void {
    const { folded = [], within } = this.row ?? {};
    for (const block of folded) this.#open.add(block);
    if (folded.length > 0) this.#layOut((row) => row.within === folded[0]);
    else if (within && this.#open.delete(within)) this.#layOut((row) => row.folded.includes(within));
  }

  /** Unfolds everything, or goes back to what was unfolded at first. */
  toggleAll(): void {
    const { kind, place, within } = this.row ?? {};
    this.#isAllOpen = !this.#isAllOpen;
    this.#open = this.#isAllOpen ? everyBlock(this.trace) : blocksWorthShowing(this.trace);
    this.#layOut((row) => row.kind === kind && row.place === place && row.within === within);
  }

  #layOut(isChosen: (row: TraceRow) => boolean): void {
    this.rows = rowsOf(this.trace, this.#open);
    const index = this.rows.findIndex(isChosen);
    this.move(index < 0 ? 0 : index - this.chosen);
  }
}
