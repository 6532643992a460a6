import type { Bot, BotStart, Game } from "@turnlog/engine";
import { eachAlone } from "@turnlog/engine/internal";
import { greedyBot } from "./built-in/greedy.ts";
import { mctsBot } from "./built-in/mcts.ts";
import { plannerBot } from "./built-in/planner.ts";
import { randomBot } from "./built-in/random.ts";
import { rolloutBot } from "./built-in/rollout.ts";
import { withOptions } from "./play/seat.ts";
import { type BotSpec, parseSpec } from "./specs.ts";

type Options = BotStart["options"];

const BUILT_IN: Readonly<Record<string, Bot>> = { random: randomBot, greedy: greedyBot, mcts: mctsBot };
/** The bots that improve on another, which their option `base` names. */
const IMPROVERS: Readonly<Record<string, (base: Bot) => Bot>> = { rollout: rolloutBot, planner: plannerBot };

/** The game's first bot, or `random`. */
export function defaultBotOf(game: Game): string {
  return Object.keys(game.bots ?? {})[0] ?? "random";
}

/** The bots that need no file or program: the game's own, then turnlog's. */
export function botNamesOf(game: Game): string[] {
  return Object.keys({ ...game.bots, ...BUILT_IN, ...IMPROVERS });
}

/** Whether a spec names only bots that come with turnlog or with the game: no file or program, not even as a base. */
export function isIncluded(game: Game, text: string): boolean {
  const spec = parseSpec(innermostSpec(game, text));
  return spec.kind === "named" && botNamesOf(game).includes(spec.name);
}

/** The spec itself or, if it has a base, the base at the bottom. Only that can be a file or a program. */
export function innermostSpec(game: Game | undefined, text: string): string {
  const base = baseOf(game, parseSpec(text));
  return base === undefined ? text : innermostSpec(game, base);
}

/** The spec of the bot that this one improves on, if it is of that kind. By default it is the game's default bot. */
export function baseOf(game: Game | undefined, spec: BotSpec): string | undefined {
  if (spec.kind === "exec" || !Object.hasOwn(IMPROVERS, spec.name) || Object.hasOwn(game?.bots ?? {}, spec.name)) {
    return undefined;
  }
  return String(spec.options.base ?? (game ? defaultBotOf(game) : "random"));
}

/** The game's or turnlog's bot of that name, with its options, if there is one and its base is included too. */
export function includedBot(game: Game, name: string, options: Options, players: number): Bot | undefined {
  if (game.bots && Object.hasOwn(game.bots, name)) return withOptions(game.bots[name], options);
  if (Object.hasOwn(BUILT_IN, name)) return checked(BUILT_IN[name], game, players, options);
  const text = baseOf(game, { kind: "named", name, options });
  const spec = text === undefined ? undefined : parseSpec(text);
  const base = spec?.kind === "named" ? includedBot(game, spec.name, spec.options, players) : undefined;
  return base && improverOn(base, game, name, options, players);
}

/** `rollout` or `planner`, on a base that has been loaded. */
export function improverOn(
  base: Bot,
  game: Game,
  name: string,
  { base: _, ...options }: Options,
  players: number,
): Bot {
  return checked(IMPROVERS[name](base), game, players, options);
}

// A bad option, or a game that cannot be searched, is refused before any record is begun.
function checked(bot: Bot, game: Game, players: number, options: Options): Bot {
  bot({ game, player: 0, players, teams: eachAlone(players), options });
  return withOptions(bot, options);
}
