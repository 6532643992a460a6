import { clamp } from "@turnlog/presenter";
import { type ReactElement, useRef } from "react";
import type { Key } from "../terminal/keys.ts";
import { DIM, fit, run } from "../text/row.ts";
import { useRoom } from "./pane.tsx";
import { TextRows } from "./text.tsx";

const PAGE = 10;
const MOVES: Readonly<Record<Key, number>> = {
  up: -1,
  down: 1,
  pageup: -PAGE,
  pagedown: PAGE,
  home: Number.NEGATIVE_INFINITY,
  end: Number.POSITIVE_INFINITY,
};

/** Where a key moves the cursor of a list to, if it is one that does. */
export function movedBy(key: Key, index: number, count: number): number | undefined {
  return Object.hasOwn(MOVES, key) ? clamp(index + MOVES[key], 0, count - 1) : undefined;
}

/** The first of `count` items to show in `room` rows, moved from `first` only as far as keeps `chosen` in sight. */
export function scrollTo(first: number, chosen: number, room: number, count: number, margin = 0): number {
  const edge = Math.min(margin, Math.floor((room - 1) / 2));
  return clamp(clamp(first, chosen + edge - room + 1, chosen - edge), 0, Math.max(0, count - room));
}

/** As `scrollTo`, from where the list was last drawn. */
export function useScroll(chosen: number, room: number, count: number, margin: number): number {
  const first = useRef(0);
  first.current = scrollTo(first.current, chosen, room, count, margin);
  return first.current;
}

/** A list with a cursor, which scrolls. */
export function List({
  labels,
  chosen,
}: {
  readonly labels: readonly string[];
  readonly chosen: number;
}): ReactElement {
  const { width, height } = useRoom();
  const room = labels.length > height ? height - 1 : height;
  const first = useScroll(chosen, room, labels.length, 1);
  const rows = labels.slice(first, first + room).map((label, offset) => {
    const isChosen = first + offset === chosen;
    return fit([run(`${isChosen ? "›" : " "} ${label} `, { inverse: isChosen })], width);
  });
  return <TextRows rows={room < height ? [...rows, [run(`  ${chosen + 1} of ${labels.length}`, DIM)]] : rows} />;
}
