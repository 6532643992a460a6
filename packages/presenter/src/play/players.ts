import { counted, InputError } from "@turnlog/base";
import type { Seat } from "@turnlog/bots";
import { defaultBotOf, isIncluded } from "@turnlog/bots/internal";
import type { Game } from "@turnlog/engine";

/** The spec of a person's seat. */
export const HUMAN = "human";

/** Who plays each seat. A person's entry in `seats` is `undefined`. */
export interface Players {
  readonly names: readonly string[];
  readonly seats: readonly (Seat | undefined)[];
  /** A bot that thinks longer forfeits. */
  readonly deadlineMs?: number;
  /** Ends the bots' processes. */
  close(): Promise<void>;
}

/** Takes a spec for each seat, or `human` alone for people in all, or bots alone for the seats after a person's first. */
export function fillSeats(game: Game, named: readonly string[] | undefined, count: number): readonly string[] {
  const specs = named ?? (count === 1 ? [HUMAN] : [defaultBotOf(game)]);
  if (specs.length === count) return specs;
  if (specs.length === 1) return Array.from({ length: count }, (_, seat) => (seat === 0 ? HUMAN : specs[0]));
  if (specs.length === count - 1 && !specs.includes(HUMAN)) return [HUMAN, ...specs];
  throw new InputError(
    `This match has ${counted(count, "seat")}, but ${specs.length} players were named. Name one for each seat, with "${HUMAN}" for a person.`,
  );
}

/** The players of a match that is resumed. Of a record's labels, only the names of bots at hand count: never a path or a program. */
export function playersOfRecord(game: Game, labels: readonly string[]): string[] {
  const hasPerson = labels.includes(HUMAN);
  return labels.map((label, seat) => {
    if (label === HUMAN || (!hasPerson && seat === 0)) return HUMAN;
    return isSpec(game, label) ? label : defaultBotOf(game);
  });
}

/** Whether a label stands for a person, a built-in bot or one of the game's own. */
export function isSpec(game: Game, label: string): boolean {
  return label === HUMAN || isIncluded(game, label);
}
