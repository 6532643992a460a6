import type { Controls, Match, Point, Prompt } from "@turnlog/engine";
import { CursorState } from "./cursor-state.ts";

/** What a game's controls need to have kept for them: the cursor and the selection of the person whose turn it is. */
export class ControlsState extends CursorState {
  #player: number | undefined;

  constructor(private readonly controls: Controls) {
    super();
  }

  /** `undefined` in a game without a cursor. */
  get cursor(): Point | undefined {
    return this.controls.cursor && this.place;
  }

  /** Has the next prompt begin a turn, with the cursor where the game puts it and nothing selected. */
  endTurn(): void {
    this.#player = undefined;
    this.clearSelection();
  }

  prompt(match: Match, player: number): Prompt {
    const view = match.view(player);
    if (player !== this.#player) {
      this.endTurn();
      this.#player = player;
      this.place = this.controls.cursor?.(view, player) ?? this.place;
    }
    const legal = match.legal(player);
    return this.controls.prompt({ view, player, legal, cursor: this.place, selection: this.selection });
  }
}
