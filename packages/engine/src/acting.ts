import { copy, safeParse } from "@turnlog/base";
import type { Game } from "./game.ts";
import type { Random } from "./random.ts";
import { isTagged, type Simulation, type Tagged } from "./rules.ts";
import { unlistedExamples } from "./schema/examples.ts";
import { type LazyList, lazyLegal } from "./shortcuts.ts";

/** As much of a match or a simulation as it takes to tell who can act. */
export type Acting = Pick<Simulation, "state" | "active" | "legal">;

/** A seat that can act, and the commands to choose from. */
export interface SeatToAct<List = readonly Tagged[]> {
  readonly player: number;
  readonly legal: List;
}

/**
 * The commands that a bot in a seat can choose from. With none, the seat waits for another that is active.
 * If no seat has one listed, `unlisted` commands are guessed from the schema.
 */
export function commandsFor(game: Game, position: Acting, player: number): readonly Tagged[] {
  const legal = position.legal(player);
  if (legal.length > 0 || !game.unlisted?.length || !position.active.includes(player)) return legal;
  if (position.active.some((seat) => position.legal(seat).length > 0)) return legal;
  const isAccepted = (command: Tagged): boolean => {
    const parsed = safeParse(game.schemas.command, command);
    return parsed.success && !game.refuse(position.state, parsed.data, player);
  };
  return copy(unlistedExamples(game).filter(isTagged).filter(isAccepted));
}

/** Whether `commandsFor` has any. */
export function canAct(game: Game, position: Acting, player: number): boolean {
  if (!position.active.includes(player)) return false;
  return lazyLegal(game, position.state, player).length > 0 || commandsFor(game, position, player).length > 0;
}

/** Of the `seats` that can act, the first after the one that acted last, so that none is starved. */
export function nextToAct(
  game: Game,
  position: Acting,
  last: number,
  seats: readonly number[] = position.active,
): SeatToAct | undefined {
  const first = firstAfter(seats, last);
  for (let offset = 0; offset < seats.length; offset++) {
    const player = seats[(first + offset) % seats.length];
    const legal = commandsFor(game, position, player);
    if (legal.length > 0) return { player, legal };
  }
}

/** As `nextToAct`, for a caller that will draw one command at random, and so need not have them all made. */
export function nextToDraw(game: Game, position: Acting, last: number): SeatToAct<LazyList<Tagged>> | undefined {
  const { active } = position;
  if (active.length === 0) return undefined;
  const player = active[firstAfter(active, last)];
  const legal = lazyLegal(game, position.state, player);
  return legal.length > 0 ? { player, legal } : nextToAct(game, position, last);
}

/** The command that `random.pick` would take from the whole list. */
export function drawFrom(legal: LazyList<Tagged>, random: Random): Tagged {
  const command = legal.at(Math.floor(random.float() * legal.length));
  if (command) return command;
  throw new TypeError(`legal lists ${command}, which is not a command`);
}

function firstAfter(seats: readonly number[], last: number): number {
  if (seats.length === 1) return 0;
  const next = seats.findIndex((seat) => seat > last);
  return Math.max(0, next);
}

/** Says what is wrong with an unfinished match in which nobody can act. */
export function describeStuck({ active }: Pick<Acting, "active">): string {
  const symptom =
    active.length === 0 ? "no seat is active" : `seat ${active.join(" and ")} is active with no legal command`;
  return `the game is not over, but ${symptom}`;
}
