import { sameJson } from "@turnlog/base";
import type { Bot, BotPlayer } from "@turnlog/engine";
import { assertSearchable } from "../play/turn.ts";
import { BaseBot } from "../search/base-bot.ts";
import { choose } from "../search/note.ts";
import { PlanSearch } from "../search/plan-search.ts";
import type { PlannedStep } from "../search/plans.ts";
import { searchingPlayer } from "../search/playout.ts";
import { TimeLimit } from "../search/time-limit.ts";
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
    /** The rest of the plan. It holds for as long as the seat sees what it expected to. */
    let ahead: PlannedStep[] = [];
    let worth = { value: 0, visits: 0 };

    const plan: BotPlayer = searchingPlayer(async (turn) => {
      const search = new PlanSearch(base, start.player, turn, new TimeLimit(turn, ms));
      const [chosen, ...others] = await search.ranking(settings);
      ahead = search.stepsOf(chosen).slice(1);
      worth = { value: chosen.value, visits: search.judged };
      const passedOver = others.filter(({ commands }) => !sameJson(commands[0], chosen.commands[0]));
      return choose(turn, [
        { command: chosen.commands[0], ...worth },
        ...passedOver.map(({ commands, value }) => ({ command: commands[0], value, visits: 1 })),
      ]);
    });
    return (turn) => {
      base.observe(turn);
      const next = ahead.shift();
      if (next && sameJson(next.view, turn.view)) return choose(turn, [{ command: next.command, ...worth }]);
      ahead = [];
      return plan(turn);
    };
  };
}
