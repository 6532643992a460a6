import type { Card, Point } from "@turnlog/engine";
import type { Standing, Target } from "@turnlog/presenter";

export interface CellTarget extends Target {
  readonly standing?: Standing;
}

/** What makes a scene playable. A replay has none. */
export interface Interaction {
  /** The cell that the keys act on. */
  readonly cursor: Point | undefined;
  readonly targets: readonly CellTarget[];
  standingOf(card: Card): Standing;
  /** Where a picked card comes in an order that is being made, from 1. */
  placeInOrder(card: Card): number | undefined;
  /** The move that a click on a card would send at once, in words. */
  moveOf(card: Card): string | undefined;
  /** The mouse is over a cell, or has left the board. */
  hover(place: Point | undefined): void;
  clickCell(place: Point, isTouch: boolean): void;
  clickCard(card: Card): void;
}
