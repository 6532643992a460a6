import type { Action, Controls, Grid, Match, Point, Prompt, Selection, Tagged } from "turnlog";
import { clamp } from "../steps.ts";

/** What a game's controls need to have kept for them: the cursor and the selection of the person whose turn it is. */
export class ControlsState {
  #selection: Selection = {};
  #cursor: Point = { x: 0, y: 0 };
  #player: number | undefined;

  constructor(private readonly controls: Controls) {}

  /** `undefined` in a game without a cursor. */
  get cursor(): Point | undefined {
    return this.controls.cursor && this.#cursor;
  }

  get hasSelection(): boolean {
    return Object.values(this.#selection).some((value) => value !== undefined);
  }

  clearSelection(): void {
    this.#selection = {};
  }

  /** Has the next prompt begin a turn, with the cursor where the game puts it and nothing selected. */
  endTurn(): void {
    this.#player = undefined;
    this.#selection = {};
  }

  prompt(match: Match, player: number): Prompt {
    const view = match.view(player);
    if (player !== this.#player) {
      this.endTurn();
      this.#player = player;
      this.#cursor = this.controls.cursor?.(view, player) ?? this.#cursor;
    }
    const legal = match.legal(player);
    return this.controls.prompt({ view, player, legal, cursor: this.#cursor, selection: this.#selection });
  }

  /** Does all that an action asks, unless `send` says that its command was refused. */
  perform({ command, select, cursor }: Action, send: (command: Tagged) => boolean): void {
    if (command && !send(command)) return;
    if (command || select) this.#selection = select ?? {};
    if (cursor) this.#cursor = cursor;
  }

  /** Moves the cursor by so many cells, within a grid. */
  moveCursor({ x, y }: Point, { width, height }: Grid): void {
    const from = this.#cursor;
    this.#cursor = { x: clamp(from.x + x, 0, width - 1), y: clamp(from.y + y, 0, height - 1) };
  }
}
