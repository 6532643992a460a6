import { InputError, suggest } from "@turnlog/base";
import { botNamesOf, includedBot, parseSpec } from "@turnlog/bots/internal";
import type { Bot, Game } from "@turnlog/engine";

/** The game's or turnlog's bot that a spec names. A page has no files or programs to run. */
export function botNamed(game: Game, text: string, players: number): Bot {
  const spec = parseSpec(text);
  const bot = spec.kind === "named" && includedBot(game, spec.name, spec.options, players);
  if (bot) return bot;
  throw new InputError(`There is no bot "${text}" for ${game.name}. ${suggest(text, botNamesOf(game), "bots")}`);
}
