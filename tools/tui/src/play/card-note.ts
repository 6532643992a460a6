import type { Card } from "@turnlog/engine";
import { stacked } from "../scene/panes.ts";
import type { Block, Pane, Size } from "../text/block.ts";
import { DIM, run, wrap } from "../text/row.ts";

const NOTE_ROWS = 3;
const LEAST_LIST_ROWS = 4;

/** A list over the name of the card that its chosen row stands for. A terminal's cards have no room to say what they do. */
export function withCardNote(list: Pane, cards: readonly Card[], chosen: Card | undefined, size: Size): Block {
  const listRows = size.height - NOTE_ROWS - 1;
  if (listRows < LEAST_LIST_ROWS || cards.every(({ name }) => name === undefined)) return list(size);
  const note: Pane = ({ width }) => [
    [run("─".repeat(width), DIM)],
    ...wrap([run(String(chosen?.name ?? ""))], width, NOTE_ROWS),
  ];
  return stacked(list, note, listRows, size);
}
