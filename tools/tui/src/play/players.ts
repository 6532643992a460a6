import { type Game, InputError } from "turnlog";
import type { Seat } from "turnlog/bots";
import { counted } from "#engine";
import { defaultBotOf, loadBots } from "#host";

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
export async function loadPlayers(
  game: Game,
  specs: readonly string[] | undefined,
  count: number,
  deadlineMs?: number,
): Promise<Players> {
  const names = fillSeats(specs ?? (count === 1 ? [HUMAN] : [defaultBotOf(game)]), count);
  // Bots are loaded for whole tables, so a bot that is never asked keeps each person's place.
  const withStandIns = names.map((name) => (name === HUMAN ? "random" : name));
  const { seats, close } = await loadBots(game, withStandIns, count, { deadlineMs });
  return { names, seats: seats.map((seat, index) => (names[index] === HUMAN ? undefined : seat)), deadlineMs, close };
}

function fillSeats(specs: readonly string[], count: number): readonly string[] {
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
  return (
    label === HUMAN || /^(random|greedy|mcts)(:\w+=[\w.,=]+)?$/.test(label) || Object.hasOwn(game.bots ?? {}, label)
  );
}
