import type { Point } from "@turnlog/engine";
import { clamp } from "@turnlog/presenter";
import { createContext, type ReactNode, use, useEffect, useMemo, useState } from "react";

const SHOWN_MS = 5000;
/** Half the greatest width, as the style sheet has it. */
const HALF_WIDTH = 130;
/** Room for five lines above the point. */
const HEADROOM = 116;

interface Tooltip {
  /** Shows a text above a point of the window. */
  show(text: string, at: Point): void;
  hide(): void;
  /** Hides this text, if it is the one on show. */
  withdraw(text: string | undefined): void;
}

const TooltipContext = createContext<Tooltip>({ show() {}, hide() {}, withdraw() {} });

/** `current` is the name of what is pointed at. When that changes, the old one goes, since it may no longer be true. */
export function useTooltip(current: string | undefined): Tooltip {
  const tooltip = use(TooltipContext);
  useEffect(() => () => tooltip.withdraw(current), [tooltip, current]);
  return tooltip;
}

/** Names what is pointed at or tapped. A browser's own tooltips do not answer to a tap. */
export function TooltipLayer({ children }: { children: ReactNode }): ReactNode {
  const [shown, setShown] = useState<{ text: string } & Point>();
  const tooltip = useMemo<Tooltip>(
    () => ({
      show: (text, { x, y }) => setShown((old) => (old?.text === text && old.x === x ? old : { text, x, y })),
      hide: () => setShown(undefined),
      withdraw: (text) => setShown((old) => (old?.text === text ? undefined : old)),
    }),
    [],
  );
  useEffect(() => {
    const timer = shown && setTimeout(tooltip.hide, SHOWN_MS);
    return () => clearTimeout(timer);
  }, [shown, tooltip]);
  return (
    <TooltipContext value={tooltip}>
      {children}
      {shown && (
        <div
          className="tooltip"
          style={{ left: clamp(shown.x, HALF_WIDTH, innerWidth - HALF_WIDTH), top: Math.max(shown.y, HEADROOM) }}
        >
          <span role="tooltip">{shown.text}</span>
        </div>
      )}
    </TooltipContext>
  );
}
