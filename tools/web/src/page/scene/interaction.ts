import type { Card, Point } from "turnlog";

/** How a piece or a card stands to the decision at hand. */
export type Standing = "playable" | "picked" | undefined;

/** What makes a scene playable. A replay has none. */
export interface Interaction {
  /** The cell that the keys act on. */
  readonly cursor: Point | undefined;
  /** The cells where a click does something, each with what that is. */
  readonly targets: readonly (Point & { readonly label: string; readonly standing: Standing })[];
  /** Whether the scene's own marks already show the targets. */
  readonly areTargetsMarked: boolean;
  standingOf(card: Card): Standing;
  /** The mouse is over a cell. */
  point(place: Point): void;
  clickCell(place: Point, isTouch: boolean): void;
  clickCard(card: Card): void;
}
