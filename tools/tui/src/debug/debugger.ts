import { InputError, type Path } from "@turnlog/base";
import { Differences, LastChange, Notes, Search, type Tool, Watches, withTimeline } from "@turnlog/presenter";
import { pathInto } from "@turnlog/record/internal";
import type { ViewerContext } from "../replay/context.ts";
import type { Flags } from "../replay/timeline-bar.ts";
import { drawLine } from "../scene/line.ts";
import type { Block, Size } from "../text/block.ts";
import { gap, type Row, run } from "../text/row.ts";
import { type Binding, bothWays } from "../widgets/bindings.ts";
import { ask } from "../widgets/dialog.ts";
import { StateTree } from "./state-tree.ts";

const TREE_PAGE = 10;

/** The viewer's debugging tools, and their keys. */
export class Debugger implements Tool {
  readonly search: Search;
  readonly watches: Watches;
  readonly differences: Differences;
  readonly notes: Notes;
  /** Whether the state tree is open and has the up and down keys. */
  isInspecting = false;
  readonly #context: ViewerContext;
  readonly #tree = new StateTree();
  readonly #lastChange: LastChange;
  readonly #tools: readonly Tool[];

  constructor(context: ViewerContext) {
    this.#context = context;
    this.search = new Search(context);
    this.watches = new Watches(context);
    this.differences = new Differences(context);
    this.notes = new Notes(context);
    this.#lastChange = new LastChange(context);
    this.#tools = [this.search, this.watches, this.differences, this.notes, this.#lastChange];
  }

  restart(): void {
    for (const tool of this.#tools) tool.restart();
  }

  catchUp(): void {
    for (const tool of this.#tools) tool.catchUp?.();
  }

  close(): void {
    for (const tool of this.#tools) tool.close();
  }

  drawTree(size: Size): Block {
    return this.#tree.draw(this.#context.viewpoint.states(), size, this.isInspecting);
  }

  flags(): Flags[] {
    return [
      { steps: this.differences.steps, sign: run("!", { color: "red", bold: true }) },
      { steps: this.search.hits, sign: run("◆", { color: "green" }) },
    ];
  }

  status(): Row {
    const parts = [this.#lastChange.status(), this.search.status(), this.differences.status()];
    return parts.flatMap((part) => (part.length > 0 ? [gap(2), ...drawLine(part)] : []));
  }

  /** The keys of the open tree, which come before all others. */
  treeBindings(): Binding[] {
    if (!this.isInspecting) return [];
    const { viewpoint } = this.#context;
    const move = (rows: number): Binding["act"] =>
      bothWays((direction) => this.#tree.move(viewpoint.states(), direction * rows));
    return [
      { keys: ["up", "down"], label: "field", help: "choose a field", act: move(1) },
      { keys: ["pageup", "pagedown"], help: "ten fields", act: move(TREE_PAGE) },
      { keys: ["enter"], label: "fold", help: "fold or unfold", act: () => this.#tree.toggle(viewpoint.states()) },
      ...this.#fieldBindings().map((binding, index) => ({ ...binding, label: ["watch", "last change"][index] })),
      { keys: ["t"], label: "close", help: "close the tree", act: () => this.#toggleTree() },
    ];
  }

  bindings(): Binding[] {
    const { search, differences } = this;
    return [
      { keys: ["/"], label: "find", help: "find text or CEL", act: () => this.#askForSearch() },
      { keys: ["n", "N"], help: "next, previous hit", act: (index) => search.jump(index === 0 ? 1 : -1) },
      { keys: ["t"], label: "state", help: "the state tree", act: () => this.#toggleTree() },
      ...this.#fieldBindings(),
      { keys: ["W"], help: "unpin all watches", act: () => this.watches.close() },
      { keys: ["d", "D"], help: "next, previous difference", act: (index) => differences.jump(index === 0 ? 1 : -1) },
      { keys: ["escape"], help: "cancel, or close", act: () => this.#escape() },
    ];
  }

  #fieldBindings(): Binding[] {
    return [
      { keys: ["w"], help: "watch a field", act: () => this.#onField("Watch", (path) => this.watches.toggle(path)) },
      {
        keys: ["c"],
        help: "a field's last change",
        act: () => this.#onField("Last change of", (path) => this.#lastChange.jump(path)),
      },
    ];
  }

  /** Does something with the field chosen in the tree or, if that is closed, with one that is typed. */
  #onField(question: string, job: (path: Path) => void): void {
    const { viewpoint, notices } = this.#context;
    const withTyped = (text: string): void => {
      try {
        if (text !== "") job(pathInto(viewpoint.states().after, text));
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        notices.complain(error.message);
      }
    };
    withTimeline(this.#context, () => {
      const chosen = this.isInspecting ? this.#tree.hold(viewpoint.states()) : undefined;
      if (chosen) job(chosen);
      else notices.open(ask(`${question} (a path, as in units[3].hp): `, withTyped));
    });
  }

  #askForSearch(): void {
    const question = ask("Find (text or CEL) /", (query) => this.search.begin(query));
    withTimeline(this.#context, () => this.#context.notices.open(question));
  }

  #toggleTree(): void {
    withTimeline(this.#context, () => {
      this.isInspecting = !this.isInspecting;
      this.#tree.release();
    });
  }

  #escape(): void {
    if (this.#lastChange.cancel() || this.search.cancel()) return;
    if (this.isInspecting) this.#toggleTree();
    else this.differences.cancel();
  }
}
