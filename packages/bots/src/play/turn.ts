import { createHash } from "node:crypto";
import { type BotTurn, createRandom, type Game, InputError, type Simulation } from "turnlog";
import { copy, simulateFrom } from "#engine";
import type { RemoteStart, RemoteTurn } from "./player.ts";

const BOT_SEED_LENGTH = 32;

/** A one-way hash of the match's seed. Each seat has its own, so that no bot can foretell another's dice either. */
export function botSeedOf(matchSeed: string, player: number): string {
  return createHash("sha256").update(`bot ${player} ${matchSeed}`).digest("hex").slice(0, BOT_SEED_LENGTH);
}

/** Adds dice and simulations to a turn. It is made only of what the seat was told, so it can leak nothing. */
export function equip({ game, player, botSeed }: RemoteStart, turn: RemoteTurn): BotTurn {
  const { id, view, events, legal, deadlineMs } = turn;
  const random = createRandom(`${botSeed} ${id}`);
  // Rules that have read a frozen object run at half speed from then on.
  let thawed: object | undefined;
  const simulate = (): Simulation => {
    assertSearchable(game);
    thawed ??= copy(view);
    return simulateFrom(game, game.imagine ? game.imagine(thawed, player, random) : thawed, random);
  };
  return { view, events, legal, random, deadlineMs, simulate };
}

/** Throws if a search of the game could only work by looking at its secrets. */
export function assertSearchable(game: Game): void {
  if (!game.view || game.imagine) return;
  throw new InputError(
    `A bot cannot search ${game.name} without cheating: the game hides things with "view", but has no "imagine" ` +
      "to deal the secrets anew. Add imagine(view, player, random) to the game, or use a bot that does not search.",
  );
}

/** Of several seats that may act, the first after the one that acted last, so that none is starved. */
export function nextToAct(active: readonly number[], last: number): number {
  if (active.length === 1) return active[0];
  return active.find((seat) => seat > last) ?? active[0];
}
