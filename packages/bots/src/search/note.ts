import { roughSize } from "@turnlog/base";
import type { BotTurn, Tagged } from "@turnlog/engine";
import { MAX_NOTE_LENGTH } from "@turnlog/engine/internal";

const MAX_CANDIDATES = 5;
const PRECISION = 1e4;

/** A command that a search weighed. */
export interface NotedCommand {
  readonly command: Tagged;
  readonly value: number;
  /** How many times it was tried. */
  readonly visits: number;
}

/** Notes the best candidates, of which the first is the choice, and gives its command. */
export function choose(turn: BotTurn, ranked: readonly NotedCommand[]): Tagged {
  const candidates: NotedCommand[] = [];
  let size = 0;
  for (const { command, value, visits } of ranked.slice(0, MAX_CANDIDATES)) {
    size += roughSize(command);
    if (size > MAX_NOTE_LENGTH / 2) break;
    candidates.push({ command, value: rounded(value), visits });
  }
  // A program that makes its own turns may not give them a `note`.
  turn.note?.({ value: rounded(ranked[0].value), candidates });
  return ranked[0].command;
}

/** To four decimals, or for a tiny value four digits. */
function rounded(value: number): number {
  return Math.abs(value) < 0.01 ? Number(value.toPrecision(4)) : Math.round(value * PRECISION) / PRECISION;
}
