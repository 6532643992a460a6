import { seatLabel, seatStyle } from "@turnlog/engine";
import type { SeatedGame } from "@turnlog/presenter";
import type { Block, Size } from "../text/block.ts";
import { centre, DIM, run } from "../text/row.ts";

/** What hides the game while the keyboard goes from one person to the next. */
export function drawHandover({ game, names }: SeatedGame, person: number, { width, height }: Size): Block {
  const name = run(seatLabel(game, names, person), { color: seatStyle(game, person).color, bold: true });
  const lines = [[run("Pass the keyboard to "), name], [], [run("Press Enter when nobody else is looking.", DIM)]];
  const above = Array.from({ length: Math.max(0, Math.floor((height - lines.length) / 2)) }, () => []);
  return [...above, ...lines.map((line) => centre(line, width))];
}
