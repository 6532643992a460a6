import type { Bot } from "@turnlog/engine";
import { assertSearchable } from "../play/turn.ts";
import { BaseBot } from "../search/base-bot.ts";
import { PlanSearch } from "../search/plan-search.ts";
import { planningPlayer } from "../search/planning-player.ts";
import { SearchClock } from "../search/search-clock.ts";
import { readOptions } from "./options.ts";

const OPTIONS = {
  mutations: { min: 0, whole: true },
  replies: { min: 0, whole: true },
  ms: { min: 1 },
};
const DEFAULTS = { mutations: 500, replies: 250 };

/**
 * A bot that improves on whole turns of `base`. Its options are `mutations` (500 changes to the turn, judged by
 * `evaluate`), `replies` (250 more, judged after `base` has replied) and `ms`.
 */
export function plannerBot<View, Command, Event, State>(
  base: Bot<View, Command, Event, State>,
): Bot<View, Command, Event, State>;
export function plannerBot(bot: Bot): Bot {
  return (start) => {
    const { ms, ...settings } = { ...DEFAULTS, ...readOptions("planner", OPTIONS, start.options, true) };
    assertSearchable(start.game);
    const base = new BaseBot(bot, start);
    const play = planningPlayer(async (turn) => {
      const search = new PlanSearch(base, start.player, turn, new SearchClock(turn, ms));
      const plans = await search.ranking(settings);
      return { plans, steps: search.stepsOf(plans[0]), visits: search.judged };
    });
    return (turn) => {
      base.observe(turn);
      return play(turn);
    };
  };
}
