import type { Bot, BotStart, Game } from "turnlog";
import { greedyBot } from "./built-in/greedy.ts";
import { mctsBot } from "./built-in/mcts.ts";
import { randomBot } from "./built-in/random.ts";
import { withOptions } from "./play/seat.ts";
import { parseSpec } from "./specs.ts";

const BUILT_IN: Readonly<Record<string, Bot>> = { random: randomBot, greedy: greedyBot, mcts: mctsBot };

/** The game's first bot, or `random`. */
export function defaultBotOf(game: Game): string {
  return Object.keys(game.bots ?? {})[0] ?? "random";
}

/** The bots that need no file or program: the game's own, then turnlog's. */
export function botNamesOf(game: Game): string[] {
  return Object.keys({ ...game.bots, ...BUILT_IN });
}

/** Whether a spec names a bot that comes with turnlog or with the game, rather than a file or a program. */
export function isIncluded(game: Game, text: string): boolean {
  const spec = parseSpec(text);
  return spec.kind === "named" && botNamesOf(game).includes(spec.name);
}

/** The game's or turnlog's bot of that name, with its options, if there is one. */
export function includedBot(game: Game, name: string, options: BotStart["options"], players: number): Bot | undefined {
  if (game.bots && Object.hasOwn(game.bots, name)) return withOptions(game.bots[name], options);
  if (!Object.hasOwn(BUILT_IN, name)) return undefined;
  // A bad option, or a game that cannot be searched, is refused before any record is begun.
  BUILT_IN[name]({ game, player: 0, players, options });
  return withOptions(BUILT_IN[name], options);
}
