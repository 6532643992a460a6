import type { Bot, BotPlayer } from "@turnlog/engine";
import { assertSearchable } from "../play/turn.ts";
import { BaseBot } from "../search/base-bot.ts";
import { choose } from "../search/note.ts";
import { searchingPlayer } from "../search/playout.ts";
import { RolloutSearch } from "../search/rollout-search.ts";
import { SearchClock } from "../search/search-clock.ts";
import { readOptions } from "./options.ts";

const OPTIONS = {
  playouts: { min: 4, whole: true },
  ms: { min: 1 },
  depth: { min: 0, whole: true },
  caution: { min: 0 },
};
const DEFAULT_PLAYOUTS = 64;
/** How many steps a playout lasts at most: if `evaluate` can judge where it stops, and if nothing can. */
const DEPTH = { judged: 500, blind: 5000 };

/**
 * A bot that improves on `base`: it tries each command, and has `base` play all seats to the end. Its options are
 * `playouts` (64 a decision), `ms`, `depth` (the length of a playout) and `caution` (1).
 */
export function rolloutBot<View, Command, Event, State>(
  base: Bot<View, Command, Event, State>,
): Bot<View, Command, Event, State>;
export function rolloutBot(bot: Bot): Bot {
  return (start) => {
    const { game, player } = start;
    const {
      playouts = DEFAULT_PLAYOUTS,
      ms,
      depth,
      caution = 1,
    } = readOptions("rollout", OPTIONS, start.options, true);
    const settings = { playouts, caution, depth: depth ?? (game.evaluate ? DEPTH.judged : DEPTH.blind) };
    assertSearchable(game);
    const base = new BaseBot(bot, start);
    const search: BotPlayer = searchingPlayer(async (turn) => {
      const ranking = await new RolloutSearch(base, player, turn, new SearchClock(turn, ms), settings).ranking();
      return Array.isArray(ranking) ? choose(turn, ranking) : ranking;
    });
    return (turn) => {
      base.observe(turn);
      return search(turn);
    };
  };
}
