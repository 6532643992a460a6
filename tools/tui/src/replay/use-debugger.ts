import { InputError, type Path } from "@turnlog/base";
import { type ReplayController, StateOutline, withTimeline } from "@turnlog/presenter";
import { pathInto } from "@turnlog/record/internal";
import { useState } from "react";
import { type Binding, bothWays } from "../widgets/bindings.tsx";
import type { Foreground } from "../widgets/dialog.tsx";
import { type Tracing, useTrace } from "./use-trace.ts";

const TREE_PAGE = 10;

/** The state tree, the trace, and the keys of the debugging tools. */
export interface Debugger {
  readonly outline: StateOutline;
  /** Whether the state tree is open and has the up and down keys. */
  readonly isInspecting: boolean;
  /** The trace, while that is open in the tree's place. */
  readonly trace: Tracing["outline"] | undefined;
  /** The keys of the open tree or trace, which come before all others. */
  readonly paneBindings: readonly Binding[];
  readonly bindings: readonly Binding[];
}

export function useDebugger(replay: ReplayController, notices: Foreground): Debugger {
  const { viewpoint, search, watches, differences, lastChange } = replay;
  const [outline] = useState(() => new StateOutline());
  const [pane, setPane] = useState<"tree" | "trace">();
  const isInspecting = pane === "tree";
  const tracing = useTrace(replay, pane === "trace");

  const toggle = (wanted: NonNullable<typeof pane>): void =>
    withTimeline(replay, () => {
      setPane(pane === wanted ? undefined : wanted);
      outline.release();
    });
  const askForSearch = (): void =>
    withTimeline(replay, () => notices.open({ label: "Find (text or CEL) /", answer: (query) => search.begin(query) }));
  const cancel = (): void => {
    if (lastChange.cancel() || search.cancel()) return;
    if (pane) toggle(pane);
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
    { keys: ["t"], label: "close", help: "close the tree", act: () => toggle("tree") },
  ];
  const traceBindings: Binding[] = [
    ...tracing.bindings,
    { keys: ["x"], label: "close", help: "close the code", act: () => toggle("trace") },
  ];
  const bindings: Binding[] = [
    { keys: ["/"], label: "find", help: "find text or CEL", act: askForSearch },
    { keys: ["n", "N"], help: "next, previous hit", act: (index) => search.jump(index === 0 ? 1 : -1) },
    { keys: ["t"], label: "state", help: "the state tree", act: () => toggle("tree") },
    { keys: ["x"], label: "code", help: "the code that ran", act: () => toggle("trace") },
    watch,
    change,
    { keys: ["W"], help: "unpin all watches", act: () => watches.close() },
    { keys: ["d", "D"], help: "next, previous difference", act: (index) => differences.jump(index === 0 ? 1 : -1) },
    { keys: ["escape"], help: "cancel, or close", act: cancel },
  ];
  const paneBindings = pane ? { tree: treeBindings, trace: traceBindings }[pane] : [];
  return { outline, isInspecting, trace: pane === "trace" ? tracing.outline : undefined, paneBindings, bindings };
}
