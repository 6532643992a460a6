/** The colours that every renderer can draw. */
export type Color = "red" | "orange" | "yellow" | "green" | "cyan" | "blue" | "magenta" | "white" | "gray";

/** How text looks. Never let colour alone carry a meaning: terminals may have none. */
export interface Style {
  readonly color?: Color;
  readonly bold?: boolean;
  readonly dim?: boolean;
}

/** A run of text in one style. */
export interface Span extends Style {
  readonly text: string;
}

/** A gauge within a line, such as a health bar. */
export interface Bar {
  /** How full it is, from 0 to `max`. */
  readonly value: number;
  /** The value of a full bar. */
  readonly max: number;
  /** In characters; 8 by default. */
  readonly width?: number;
  /** By default green, yellow or red, by how full it is. */
  readonly color?: Color;
}

/** One line of text. Put what matters first: a narrow screen cuts off the end. */
export type Line = string | readonly (string | Span | Bar)[];

/** A place on a grid, from (0, 0) at the top left. */
export interface Point {
  readonly x: number;
  readonly y: number;
}

/** What stands on a grid cell. Of several on one place, the last is drawn. */
export interface Cell extends Point, Span {}

/** A wall on one side of a cell. */
export interface Wall extends Point {
  readonly side: "right" | "bottom";
}

/** A highlight on a cell: who acts, on whom, what is within reach, or what is about to be hit. The last one wins. */
export interface Mark extends Point {
  readonly kind: "actor" | "target" | "reach" | "danger";
}

/** A board of cells. */
export interface Grid {
  /** In cells. */
  readonly width: number;
  /** In cells. */
  readonly height: number;
  /** How many characters a cell's text takes; 1 by default. */
  readonly cellWidth?: number;
  /** What an empty cell shows; a dot by default. */
  readonly empty?: string;
  /** Whether to number the rows and columns. */
  readonly labels?: boolean;
  /** Only those that are not empty, in any order. */
  readonly cells: readonly Cell[];
  readonly walls?: readonly Wall[];
  readonly marks?: readonly Mark[];
  /** What to keep in sight when the grid is too large for the screen; by default the last actor. */
  readonly focus?: Point;
}

/** A playing card. One without text lies face down. */
export interface Card {
  /** A few characters, such as "10♥". */
  readonly text?: string;
  readonly color?: Color;
  /** Picks it out, as a card just played. */
  readonly marked?: boolean;
}

/** A row of cards: a hand, a trick or a pile. */
export interface Hand {
  readonly title: string;
  /** Of the title. */
  readonly color?: Color;
  readonly cards: readonly Card[];
}

/** A titled list beside the board. */
export interface Panel {
  readonly title: string;
  /** Of the title. */
  readonly color?: Color;
  /** Which side of the board it stands on; the right by default. */
  readonly side?: "left" | "right";
  readonly lines: readonly Line[];
}

/** A picture of a game, as data. The terminal and the exported page both draw it. */
export interface Scene {
  /** One line above the board: the round, the score, whose turn it is. */
  readonly status?: Line;
  /** The board. */
  readonly grid?: Grid;
  /** Rows of cards, from the top down. */
  readonly hands?: readonly Hand[];
  /** Scores, units and the like, beside the board. */
  readonly panels?: readonly Panel[];
}

/** What a game calls a seat, such as "Blue". */
export interface SeatStyle {
  readonly name: string;
  readonly color?: Color;
}
