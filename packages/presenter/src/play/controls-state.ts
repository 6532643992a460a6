import {
  type Controls,
  type ControlsInput,
  describeCommand,
  type Match,
  type Point,
  type Prompt,
  type Tagged,
} from "@turnlog/engine";
import { parseCommand } from "@turnlog/engine/internal";
import { CursorState } from "./cursor-state.ts";

/** What a game's controls are told of a match. */
export function seatInputOf(match: Match, player: number): Omit<ControlsInput, "cursor" | "selection"> {
  const { game } = match;
  const view = match.view(player);
  const describe = (command: Tagged): string => describeCommand(game, parseCommand(game, command), view);
  return { view, player, legal: match.legal(player), describe: game.describeCommand && describe };
}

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
    const input = seatInputOf(match, player);
    if (player !== this.#player) {
      this.endTurn();
      this.#player = player;
      this.place = this.controls.cursor?.(input.view, player, input.legal) ?? this.place;
    }
    return this.controls.prompt({ ...input, cursor: this.place, selection: this.selection });
  }
}
