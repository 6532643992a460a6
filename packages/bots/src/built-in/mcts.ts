import { yieldToEventLoop } from "@turnlog/base";
import { type BotStart, type BotTurn, metricOf } from "@turnlog/engine";
import type { GeneralBot } from "../play/seat.ts";
import { assertSearchable } from "../play/turn.ts";
import { Dice } from "../search/dice.ts";
import { choose } from "../search/note.ts";
import { rollOut, searchingPlayer } from "../search/playout.ts";
import { SearchClock } from "../search/search-clock.ts";
import { TreeSearch } from "../search/tree-search.ts";
import { readOptions } from "./options.ts";

const OPTIONS = {
  iterations: { min: 1, whole: true },
  ms: { min: 1 },
  depth: { min: 0, whole: true },
  exploration: { min: 0 },
};
const DEFAULT_ITERATIONS = 1000;
const DEFAULT_EXPLORATION = 0.7;

/** How many steps a rollout lasts: in a game with no `evaluate`, when the end is near, and when it is far. */
const DEPTH = { blind: 1000, toTheEnd: 64, cut: 4 };
const PROBES = 3;

/**
 * Monte Carlo tree search. Its options are `iterations` (1000; reproducible) or `ms`, `depth` (the length of a
 * rollout) and `exploration`. It stops early to meet a deadline, or when it has proven its best command.
 */
export const mctsBot: GeneralBot = (start) => {
  const options = readOptions("mcts", OPTIONS, start.options);
  const { ms, exploration = DEFAULT_EXPLORATION } = options;
  const iterations = options.iterations ?? (options.ms === undefined ? DEFAULT_ITERATIONS : Number.POSITIVE_INFINITY);
  assertSearchable(start.game);

  return searchingPlayer(async (turn) => {
    const time = new SearchClock(turn, ms);
    const search = new TreeSearch(start, turn, { depth: options.depth ?? depthFor(start, turn), exploration });
    for (let done = 0; done < iterations && !search.isSolved; done++) {
      search.iterate();
      if (time.isUp) break;
      if (time.shouldYield) await yieldToEventLoop();
    }
    return choose(turn, search.ranking());
  });
};

/**
 * A real result says more than `evaluate`, but only if random play soon comes to one. Nor does it say anything if
 * nobody ever wins that way, as in a hard cooperative game.
 */
function depthFor({ game, players }: BotStart, turn: BotTurn): number {
  if (!game.evaluate) return DEPTH.blind;
  let isTelling = metricOf(game, players) === "score";
  for (let probe = 0; probe < PROBES; probe++) {
    const position = turn.simulate();
    rollOut(game, position, DEPTH.toTheEnd, Dice.from(turn.random));
    if (!position.outcome) return DEPTH.cut;
    isTelling ||= position.outcome.winners.length > 0;
  }
  return isTelling ? DEPTH.toTheEnd : DEPTH.cut;
}
