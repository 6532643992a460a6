/** A card's width over its height. */
const ASPECT = 0.7;
const TALLEST = 150;
const GAP = 6;
/** Of a line's height, the rest is room for a picked card to rise. */
const FILL = 0.9;
const MOST_LINES = 6;

/** How much of a card must stay in sight beside the next: a title all of it, a rank its corner, and a back a sliver. */
export const IN_SIGHT = { titled: 1, ranked: 0.46, backs: 0.15 };

export interface CardLayout {
  /** Of a card, in pixels. */
  readonly height: number;
  readonly width: number;
  readonly perLine: number;
  /** From one card's left edge to the next one's. */
  readonly pitch: number;
}

/** The way to lay out a row of cards, in one line or several, that makes them largest in the room that there is. */
export function layOut(count: number, inSight: number, room: { width: number; height: number }): CardLayout {
  const layouts = Array.from({ length: Math.min(MOST_LINES, Math.max(1, count)) }, (_, more): CardLayout => {
    const perLine = Math.max(1, Math.ceil(count / (more + 1)));
    const across = room.width - (inSight === 1 ? GAP * perLine : 0);
    const height = Math.max(
      0,
      Math.min(TALLEST, (FILL * room.height) / (more + 1), across / ASPECT / (1 + (perLine - 1) * inSight)),
    );
    const width = height * ASPECT;
    const widest = inSight === IN_SIGHT.backs ? width * IN_SIGHT.ranked : width + GAP;
    return { height, width, perLine, pitch: Math.min(widest, (room.width - width) / Math.max(1, perLine - 1)) };
  });
  // Another line must be worth it.
  return layouts.reduce((best, layout) => (layout.height > best.height * 1.1 ? layout : best));
}
