import { InputError } from "@turnlog/base";
import type { ReplayController } from "@turnlog/presenter";
import { TraceOutline, traceStep } from "@turnlog/trace";
import { useEffect, useState } from "react";
import { useEditor } from "../terminal/editor.ts";
import { type Binding, bothWays } from "../widgets/bindings.tsx";

const PAGE = 10;

/** The trace of the step in hand, and its keys. */
export interface Tracing {
  /** Or why there is none to show. */
  readonly outline: TraceOutline | string;
  readonly bindings: readonly Binding[];
}

/** While `isOpen`, keeps a trace up with the step, the event in hand and the game's files. */
export function useTrace(replay: ReplayController, isOpen: boolean): Tracing {
  const { viewpoint, notices, host } = replay;
  const { step, event, viewer, loadError } = viewpoint;
  const { timeline } = viewpoint.opened;
  const edit = useEditor();
  const [traced, setTraced] = useState<{ timeline: object; step: number; outline: Tracing["outline"] }>();
  const obstacle = viewer === "all" ? loadError : "The code would give secrets away. Press v until you see all.";
  const isCurrent = traced?.timeline === timeline && traced?.step === step;
  const outline = obstacle ?? (traced && isCurrent ? traced.outline : "Tracing…");

  useEffect(() => {
    if (!isOpen || !timeline || obstacle !== undefined || isCurrent) return undefined;
    let isWanted = true;
    traceStep(timeline, { step })
      .then(
        (trace) => new TraceOutline(trace),
        (error) => (error instanceof InputError ? error.message : Promise.reject(error)),
      )
      .then((made) => isWanted && setTraced({ timeline, step, outline: made }))
      .catch((error) => host.fail(error));
    return () => {
      isWanted = false;
    };
  }, [isOpen, timeline, step, obstacle, isCurrent, host]);

  useEffect(() => {
    if (!isOpen || typeof outline === "string" || event === undefined) return;
    outline.showEvent(event);
    host.redraw();
  }, [isOpen, outline, event, host]);

  const onOutline = (job: (shown: TraceOutline) => void) => (): void => {
    if (typeof outline !== "string") job(outline);
  };
  const move = (rows: number): Binding["act"] => bothWays((by) => onOutline((shown) => shown.move(by * rows))());
  const editLine = ({ row }: TraceOutline): void => {
    try {
      if (row?.place) edit(row.place.file, row.place.line);
      else notices.tell("No line of the game's own is behind this row.");
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      notices.complain(error.message);
    }
  };
  const bindings: Binding[] = [
    { keys: ["up", "down"], label: "line", help: "choose a line", act: move(1) },
    { keys: ["pageup", "pagedown"], help: "ten lines", act: move(PAGE) },
    { keys: ["enter"], label: "fold", help: "fold or unfold", act: onOutline((shown) => shown.toggle()) },
    { keys: ["a"], label: "all", help: "unfold all, or not", act: onOutline((shown) => shown.toggleAll()) },
    { keys: ["e"], label: "edit", help: "open in $EDITOR", act: onOutline(editLine) },
  ];
  return { outline, bindings };
}
