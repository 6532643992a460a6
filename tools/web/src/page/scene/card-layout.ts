import type { Point } from "@turnlog/engine";
import { clamp } from "@turnlog/presenter";
import type { Room } from "./room.ts";

/** A card's width over its height. */
const ASPECT = 0.7;
/** A small card with a title grows towards this width, up to this shape, so that the title can be read. */
const TITLE_WIDTH = 76;
const WIDEST_ASPECT = 1.5;
const TALLEST = 150;
const GAP = 5;
/** Of a line's height, the rest is room for a picked card to rise. */
const FILL = 0.9;
const MOST_LINES = 6;
/** The height of a caption, as the style sheet has it. */
const CAPTION = 15;
const CAPTION_WIDTH = 72;
/** How far from the middle of a ring its cards lie, in cards' widths and heights. */
const RADIUS = { across: 1.12, down: 0.53 };

/** How much of a card must stay in sight beside the next: a title or a caption all, a rank its corner, a back a sliver. */
const IN_SIGHT = { titled: 1, apart: 1, ranked: 0.46, backs: 0.15 };

export type RowKind = keyof typeof IN_SIGHT;

export interface CardLayout {
  /** Of a card, in pixels. */
  readonly height: number;
  readonly width: number;
  readonly perLine: number;
  /** From one card's left edge to the next one's. */
  readonly pitch: number;
}

/** The way to lay out a row of cards, in one line or several, that makes them largest in the room that there is. */
export function layOut(count: number, kind: RowKind, room: Room, hasCaptions: boolean): CardLayout {
  const inSight = IN_SIGHT[kind];
  const layouts = Array.from({ length: Math.min(MOST_LINES, Math.max(1, count)) }, (_, more): CardLayout => {
    const perLine = Math.max(1, Math.ceil(count / (more + 1)));
    const across = (room.width - (inSight === 1 ? GAP * perLine : 0)) / (1 + (perLine - 1) * inSight);
    const down = FILL * (room.height / (more + 1) - (hasCaptions ? CAPTION : 0));
    const height = clamp(Math.min(down, across / ASPECT), 0, TALLEST);
    const forTitle = kind === "titled" ? Math.min(across, TITLE_WIDTH, height * WIDEST_ASPECT) : 0;
    const width = Math.max(height * ASPECT, forTitle);
    const widest = kind === "backs" ? width * IN_SIGHT.ranked : Math.max(width + GAP, hasCaptions ? CAPTION_WIDTH : 0);
    return { height, width, perLine, pitch: Math.min(widest, (room.width - width) / Math.max(1, perLine - 1)) };
  });
  // Another line must be worth it.
  return layouts.reduce((best, layout) =>
    layout.height * layout.width > best.height * best.width * 1.2 ? layout : best,
  );
}

/** The size of the cards of a ring, and how far each lies from its middle. The first is at the bottom. */
export function layOutRing(count: number, room: Room): Room & { places: Point[] } {
  const spread = Math.max(1, count / 4);
  const [across, down] = [RADIUS.across * spread, RADIUS.down * spread];
  const fitting = Math.min((room.height - 2 * CAPTION) / (1 + 2 * down), room.width / ASPECT / (1 + 2 * across));
  const height = clamp(fitting, 0, TALLEST);
  const width = height * ASPECT;
  const places = Array.from({ length: count }, (_, index) => {
    const angle = (2 * Math.PI * index) / count;
    return { x: Math.round(-Math.sin(angle) * across * width), y: Math.round(Math.cos(angle) * down * height) };
  });
  return { width, height, places };
}
