import type { Picture } from "./picture.ts";

/** The colours that every renderer can draw. */
export type Color = "red" | "orange" | "yellow" | "green" | "cyan" | "blue" | "magenta" | "white" | "gray";

/** How text looks. Never let colour alone carry a meaning: terminals may have none. */
export interface Style {
  readonly color?: Color;
  readonly bold?: boolean;
  readonly dim?: boolean;
}

/** Keeps a span, a cell, a mark, a hand or a panel to one kind of screen. */
export interface ScreenPart {
  /** Leaves it out of a browser, as one would a key to characters that are pictures there. */
  readonly terminalOnly?: boolean;
  /** Leaves it out of a terminal, which has less room. */
  readonly browserOnly?: boolean;
}

/** A run of text in one style. */
export interface Span extends Style, ScreenPart {
  readonly text: string;
  /** What a browser draws in place of the text. */
  readonly picture?: Picture;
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

/** What a browser can do with a piece or a card. A terminal ignores it. */
export interface Piece {
  /** Said on hover or tap, and to a screen reader. */
  readonly name?: string;
  /** The same from scene to scene, so that it slides to its new place. Give none to what the viewer cannot tell apart. */
  readonly id?: string | number;
  /**
   * What a click on it picks: a value that a command's field may hold, such as `"Q♥"`, or some fields of a command,
   * such as `{ type: "play", card: 7 }`. For a cell it is `{ x, y }` by default.
   */
  readonly choice?: unknown;
  /** The types of command that its `choice` is for; by default all. It keeps a card in hand from being bought. */
  readonly choiceFor?: readonly string[];
}

/** What stands on a grid cell. Of several on one place, the last is drawn. */
export interface Cell extends Point, Span, Piece {
  /** A bar at its foot. */
  readonly health?: Bar;
  /** A character or two in its corner, such as a level. */
  readonly badge?: string;
  /** Whether it stands on a disc of its colour, as a unit of one side does. */
  readonly token?: boolean;
  /** Its size, where 1 fills the cell. */
  readonly scale?: number;
  /** How far its picture is turned clockwise, in degrees. */
  readonly rotate?: number;
  /** Where it slides in from, when its `id` is new. */
  readonly from?: Point;
}

/** The ground of a cell, under whatever stands there. */
export interface Terrain extends Point {
  /** What is shown while nothing stands there, such as "^". A browser draws the picture instead, if there is one. */
  readonly text?: string;
  readonly color?: Color;
  readonly picture?: Picture;
  /** Said on hover or tap. */
  readonly name?: string;
}

/** Who hit or healed whom, or what went where. Only a browser draws it. */
export interface Arrow {
  readonly from: Point;
  readonly to: Point;
  readonly kind: "hit" | "heal" | "move";
  /** A few characters at its head, such as "−12". */
  readonly text?: string;
}

/** A wall on one side of a square cell. */
export interface Wall extends Point {
  readonly side: "right" | "bottom";
}

/**
 * A highlight on a cell: who acts, on whom, what is within reach, or what is about to be hit. The last one wins, except
 * that a cell within reach still shows its danger.
 */
export interface Mark extends Point, ScreenPart {
  readonly kind: "actor" | "target" | "reach" | "danger";
}

/** A board of cells. */
export interface Grid {
  /** In cells. */
  readonly width: number;
  /** In cells. */
  readonly height: number;
  /** Squares by default. Hexes have a point at the top, and their odd rows lie half a cell to the right. */
  readonly tiling?: "square" | "hex";
  /** How many characters a cell's text takes; 1 by default. */
  readonly cellWidth?: number;
  /** What an empty cell shows; a dot by default. */
  readonly empty?: string;
  /** Whether to number the rows and columns from 0. With `"letters"`, the cell at (2, 3) is "c4". */
  readonly labels?: boolean | "letters";
  /** Only those that are not empty, in any order. */
  readonly cells: readonly Cell[];
  readonly walls?: readonly Wall[];
  readonly marks?: readonly Mark[];
  /** The cells that the viewer cannot see into. Their terrain shows through, and a cell on one is still drawn. */
  readonly fog?: readonly Point[];
  /** What to keep in sight when the grid is too large for the screen; by default the last actor. */
  readonly focus?: Point;
  /** How a browser draws an empty board of squares: `"tiles"` by default. A `"rack"` has round holes, and `"space"` is dark. */
  readonly surface?: "tiles" | "checkered" | "lines" | "rack" | "space";
  readonly terrain?: readonly Terrain[];
  readonly arrows?: readonly Arrow[];
}

/** A playing card. One without text lies face down. */
export interface Card extends Piece {
  /** A rank of a few characters, such as "10♥", or a title. */
  readonly text?: string;
  /** What it does, in a sentence or two on its face. Only a browser draws it. */
  readonly description?: string;
  readonly color?: Color;
  /** Picks it out, as a card just played. */
  readonly marked?: boolean;
  /** What a browser draws in its middle. The text then goes in the corner. */
  readonly picture?: Picture;
  /** A few characters on a disc at its foot, such as a price. Only a browser draws it. */
  readonly badge?: string;
  /** How many there are in its pile. */
  readonly count?: number;
  /** A word or two under it, such as who played it. Only a browser draws it. */
  readonly caption?: string;
  /** Makes it a place where no card lies: an outline in a browser, and nothing in a terminal. */
  readonly empty?: boolean;
}

/** A row of cards: a hand, a trick or a pile. */
export interface Hand extends ScreenPart {
  readonly title: string;
  /** Of the title. */
  readonly color?: Color;
  readonly cards: readonly Card[];
  /** Has a browser lay the cards in a ring, clockwise from the bottom, as a trick lies on a table. */
  readonly ring?: boolean;
  /** The index of the scene's area in which it lies. */
  readonly area?: number;
}

/** A number or a word with its label, such as a seat's gold. */
export interface Counter {
  readonly label: string;
  readonly value: string | number;
}

/** A part of a card table, such as one seat's. The hands in it lie side by side. */
export interface Area {
  readonly title?: string;
  /** Of the title. */
  readonly color?: Color;
  readonly counters?: readonly Counter[];
}

/** A titled list beside the board. */
export interface Panel extends ScreenPart {
  readonly title: string;
  /** Of the title. */
  readonly color?: Color;
  /** Which side of the board it stands on; the right by default. */
  readonly side?: "left" | "right";
  readonly lines: readonly Line[];
}

/** One row of a legend: a piece as it is drawn, and what it is. */
export interface LegendEntry extends Span {
  readonly name: string;
}

/** A picture of a game, as data. The terminal and the browser both draw it. */
export interface Scene {
  /** One line above the board: the round, the score, whose turn it is. */
  readonly status?: Line;
  /** The board. */
  readonly grid?: Grid;
  /** Rows of cards, from the top down. */
  readonly hands?: readonly Hand[];
  /** Parts of the table, from the top down, that group the hands. Any hand that names none lies under them all. */
  readonly areas?: readonly Area[];
  /** Scores, units and the like, beside the board. */
  readonly panels?: readonly Panel[];
  /** What the pictures mean. A browser shows it with the game's `howToPlay`. */
  readonly legend?: readonly LegendEntry[];
  /** Has a browser in play show this scene for a moment before the next, as for a full trick. */
  readonly linger?: boolean;
}

/** What a game calls a seat, such as "Blue". */
export interface SeatStyle {
  readonly name: string;
  readonly color?: Color;
}
