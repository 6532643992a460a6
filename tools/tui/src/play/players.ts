import type { Game } from "@turnlog/engine";
import { loadBots } from "@turnlog/loader";
import { fillSeats, HUMAN, type Players } from "@turnlog/presenter";

/** Starts the bots that `fillSeats` makes of some specs. */
export async function loadPlayers(
  game: Game,
  specs: readonly string[] | undefined,
  count: number,
  deadlineMs?: number,
): Promise<Players> {
  const names = fillSeats(game, specs, count);
  // Bots are loaded for whole tables, so a bot that is never asked keeps each person's place.
  const withStandIns = names.map((name) => (name === HUMAN ? "random" : name));
  const { seats, close } = await loadBots(game, withStandIns, count, { deadlineMs });
  return { names, seats: seats.map((seat, index) => (names[index] === HUMAN ? undefined : seat)), deadlineMs, close };
}
