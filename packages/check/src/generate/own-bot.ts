import { copy } from "@turnlog/base";
import { botSeedOf, type LocalPlayer, startLocally } from "@turnlog/bots/internal";
import type { Game, Random, Tagged } from "@turnlog/engine";
import { lensOf } from "@turnlog/engine/internal";
import type { GeneratedMatch } from "./player.ts";

/** One of a game's own bots, in every seat of a match whose other moves it may not have chosen. */
export interface OwnBot {
  readonly name: string;
  /** The bot's answer, or a promise of it. It is asked as `playMatch` would ask it. */
  ask(player: number): unknown;
}

/** One of the game's bots at random, if it has any. */
export function seatOwnBot(game: Game, match: GeneratedMatch, random: Random): OwnBot | undefined {
  const bots = Object.entries(game.bots ?? {});
  if (bots.length === 0) return undefined;
  const [[name, bot], seed] = [random.pick(bots), String(random.float())];
  const seats: { readonly bot: LocalPlayer; stepsSeen: number }[] = [];
  const ask = (player: number): unknown => {
    const { players, teams, state, steps } = match;
    const botSeed = botSeedOf(seed, player);
    seats[player] ??= { bot: startLocally(bot, { game, player, players, teams, botSeed }), stepsSeen: 0 };
    const seat = seats[player];
    const lens = lensOf(game, player);
    const events = lens.events(steps.slice(seat.stepsSeen).flatMap((step) => step.events));
    seat.stepsSeen = steps.length;
    // The state under test changes in place, and a bot may keep its turn.
    const [view, legal] = [copy<object>(lens.state(state)), copy<Tagged[]>(match.legal(player))];
    return seat.bot.choose({ id: steps.length + 1, view, events, legal });
  };
  return { name, ask };
}
