import { type RefObject, useEffect, useLayoutEffect, useRef, useState } from "react";

/** How many steps are drawn on either side of the current one, and how many more come at an end of the list. */
const STRIDE = 60;
const NEAR_PIXELS = 200;

interface Range {
  readonly first: number;
  readonly last: number;
}

/** The steps that a log draws, and how its reader moves them. */
export interface LogWindow extends Range {
  readonly scroller: RefObject<HTMLDivElement | null>;
  /** Whether the list keeps the current step in sight. The reader's scrolling or pressing ends that. */
  readonly isFollowing: boolean;
  follow(): void;
  hold(): void;
  extend(direction: -1 | 1): void;
  onScroll(): void;
}

/** A window on a log of the steps from 0 to `limit`. It costs the same at any step of a match of any length. */
export function useLogWindow(step: number, limit: number): LogWindow {
  const scroller = useRef<HTMLDivElement>(null);
  const [heldRange, setHeld] = useState<Range>();
  const held = heldRange && heldRange.first <= limit ? heldRange : undefined;
  const first = held?.first ?? Math.max(0, step - STRIDE);
  const last = Math.min(limit, held?.last ?? step + STRIDE);
  // Where the list was last put by this code. Any other place is the reader's doing.
  const placed = useRef({ top: 0, height: 0, first });

  useLayoutEffect(() => {
    const list = scroller.current;
    if (!list) return;
    if (!held) bringIntoSight(list);
    else if (first < placed.current.first) list.scrollTop += list.scrollHeight - placed.current.height;
    placed.current = { top: list.scrollTop, height: list.scrollHeight, first };
  });

  // The list's height changes with the buttons above it, and that must not push the newest line out of sight.
  useEffect(() => {
    const list = scroller.current;
    if (!list || held) return;
    const observer = new ResizeObserver(() => {
      bringIntoSight(list);
      placed.current.top = list.scrollTop;
    });
    observer.observe(list);
    return () => observer.disconnect();
  }, [held]);

  const extend = (direction: -1 | 1): void =>
    setHeld(direction < 0 ? { first: Math.max(0, first - STRIDE), last } : { first, last: last + STRIDE });

  function onScroll(): void {
    const list = scroller.current;
    if (!list || Math.abs(list.scrollTop - placed.current.top) < 2) return;
    placed.current.top = list.scrollTop;
    const below = list.scrollHeight - list.clientHeight - list.scrollTop;
    if (below < 2 && last === step) setHeld(undefined);
    else if (list.scrollTop < NEAR_PIXELS && first > 0) extend(-1);
    else if (below < NEAR_PIXELS && last < limit) extend(1);
    else if (!held) setHeld({ first, last });
  }

  const [follow, hold] = [() => setHeld(undefined), () => setHeld({ first, last })];
  return { scroller, first, last, isFollowing: !held, follow, hold, extend, onScroll };
}

/** An entry too long for the list shows its end, where the outcome is. */
function bringIntoSight(list: HTMLElement): void {
  const entry = list.querySelector<HTMLElement>("li[aria-current]");
  const ending = list.querySelector<HTMLElement>("li[aria-current] + .ending");
  const current = entry?.querySelector<HTMLElement>("[aria-current]") ?? ending ?? entry;
  if (!current) return;
  const [outer, inner] = [list.getBoundingClientRect(), current.getBoundingClientRect()];
  const roomAfter = Math.max(0, (outer.height - inner.height) / 2);
  list.scrollTop += inner.bottom + roomAfter - outer.bottom;
}
