import { InputError, type Path } from "@turnlog/base";
import { type ReplayController, StateOutline, withTimeline } from "@turnlog/presenter";
import { pathInto } from "@turnlog/record/internal";
import { useState } from "react";
import { type Binding, bothWays } from "../widgets/bindings.tsx";
import type { Foreground } from "../widgets/dialog.tsx";

const TREE_PAGE = 10;

/** The state tree, and the keys of the debugging tools. */
export interface Debugger {
  readonly outline: StateOutline;
  /** Whether the state tree is open and has the up and down keys. */
  readonly isInspecting: boolean;
  /** The keys of the open tree, which come before all others. */
  readonly treeBindings: readonly Binding[];
  readonly bindings: readonly Binding[];
}

export function useDebugger(replay: ReplayController, notices: Foreground): Debugger {
  const { viewpoint, search, watches, differences, lastChange } = replay;
  const [outline] = useState(() => new StateOutline());
  const [isInspecting, setInspecting] = useState(false);

  const toggleTree = (): void =>
    withTimeline(replay, () => {
      setInspecting(!isInspecting);
      outline.release();
    });
  const askForSearch = (): void =>
    withTimeline(replay, () => notices.open({ label: "Find (text or CEL) /", answer: (query) => search.begin(query) }));
  const cancel = (): void => {
    if (lastChange.cancel() || search.cancel()) return;
    if (isInspecting) toggleTree();
    else differences.cancel();
  };

  /** Does something with the field chosen in the tree or, if that is closed, with one that is typed. */
  const onField = (question: string, job: (path: Path) => void) => (): void => {
    const answer = (text: string): void => {
      try {
        if (text !== "") job(pathInto(viewpoint.states().after, text));
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        notices.complain(error.message);
      }
    };
    withTimeline(replay, () => {
      const chosen = isInspecting ? outline.hold(viewpoint.states()) : undefined;
      if (chosen) job(chosen);
      else notices.open({ label: `${question} (a path, as in units[3].hp): `, answer });
    });
  };
  const watch = { keys: ["w"], help: "watch a field", act: onField("Watch", (path) => watches.toggle(path)) };
  const change = {
    keys: ["c"],
    help: "a field's last change",
    act: onField("Last change of", (path) => lastChange.jump(path)),
  };
  const move = (rows: number): Binding["act"] =>
    bothWays((direction) => outline.move(viewpoint.states(), direction * rows));

  const treeBindings: Binding[] = [
    { keys: ["up", "down"], label: "field", help: "choose a field", act: move(1) },
    { keys: ["pageup", "pagedown"], help: "ten fields", act: move(TREE_PAGE) },
    { keys: ["enter"], label: "fold", help: "fold or unfold", act: () => outline.toggle(viewpoint.states()) },
    { ...watch, label: "watch" },
    { ...change, label: "last change" },
    { keys: ["t"], label: "close", help: "close the tree", act: toggleTree },
  ];
  const bindings: Binding[] = [
    { keys: ["/"], label: "find", help: "find text or CEL", act: askForSearch },
    { keys: ["n", "N"], help: "next, previous hit", act: (index) => search.jump(index === 0 ? 1 : -1) },
    { keys: ["t"], label: "state", help: "the state tree", act: toggleTree },
    watch,
    change,
    { keys: ["W"], help: "unpin all watches", act: () => watches.close() },
    { keys: ["d", "D"], help: "next, previous difference", act: (index) => differences.jump(index === 0 ? 1 : -1) },
    { keys: ["escape"], help: "cancel, or close", act: cancel },
  ];
  return { outline, isInspecting, treeBindings: isInspecting ? treeBindings : [], bindings };
}
