import type { DeepReadonly } from "@turnlog/base";
import type { Tagged } from "../rules.ts";
import type { Line, Mark, Point } from "./scene.ts";

/** What a person has picked on the way to a command, such as `{ unit: 3 }`. It is no part of the match. */
export type Selection = Readonly<Record<string, string | number | boolean | undefined>>;

/** All that controls know: they keep no state of their own. */
export interface ControlsInput<View = object, Command = Tagged> {
  /** What the seat may see. */
  readonly view: DeepReadonly<View>;
  /** The seat that is to play. */
  readonly player: number;
  /** The commands that it may send now. */
  readonly legal: readonly Command[];
  /** Where the cursor stands on the grid. */
  readonly cursor: Point;
  /** Empty at first, after Esc, and after a command whose action has no `select`. */
  readonly selection: Selection;
  /** A command in the game's words. Only a game with `describeCommand` is given it. */
  describe?(command: Command): string;
}

/** What a key does now: any of sending a command, changing the selection and moving the cursor. */
export interface Action<Command = Tagged> {
  /** A character, or `enter`, `space`, `tab`, `left`, `right`, `up` or `down`. `u`, `p`, `:` and `?` are taken. */
  readonly key: string;
  /** For its button, and for the terminal's key line, where actions with the same label share one entry. */
  readonly label: string;
  /** It need not be legal: a refusal is shown to the player, and changes nothing. */
  readonly command?: Command;
  /** The new selection, in place of the old. */
  readonly select?: Selection;
  /** Where the cursor goes. */
  readonly cursor?: Point;
  /** Gives it no button in a browser, as for a shortcut that a click does better. */
  readonly keyOnly?: boolean;
}

/** What a person is offered at one moment. */
export interface Prompt<Command = Tagged> {
  /** A hint, or a preview of what the command under the cursor would do. */
  readonly text?: Line;
  /** Drawn over the scene's own marks. */
  readonly marks?: readonly Mark[];
  /** The keys that do something now. */
  readonly actions: readonly Action<Command>[];
}

/** Plays a command for a person at a steady beat. `p` starts and stops it. */
export interface Clock<Command = Tagged> {
  /** Milliseconds between beats. */
  readonly ms: number;
  /** Played on a beat when no key has chosen another. */
  readonly command: Command;
  /** In real time the clock runs from the first key, and keys wait for a beat. Otherwise it is an autoplay. */
  readonly realTime?: boolean;
}

/** How a person plays with keys. */
export interface Controls<View = object, Command = Tagged> {
  /** Where the cursor starts a seat's turn. With it, the arrow keys move a cursor over the grid. */
  cursor?(view: DeepReadonly<View>, player: number, legal: readonly Command[]): Point;
  /** What each key does now. */
  prompt(input: ControlsInput<View, Command>): Prompt<Command>;
  /** For a game that goes on by itself. */
  readonly clock?: Clock<Command>;
}
