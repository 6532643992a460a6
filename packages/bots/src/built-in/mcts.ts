import type { BotTurn, Game } from "turnlog";
import { shouldYield, yieldToEventLoop } from "../event-loop.ts";
import type { GeneralBot } from "../play/seat.ts";
import { assertSearchable } from "../play/turn.ts";
import { rollOut, searchingPlayer } from "../search/playout.ts";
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
/** The part of a deadline that is spent on thought. */
const DEADLINE_SHARE = 0.8;

/** How many steps a rollout lasts: in a game with no `evaluate`, when the end is near, and when it is far. */
const DEPTH = { blind: 1000, toTheEnd: 64, cut: 4 };
const PROBES = 3;

/**
 * Monte Carlo tree search. Its options are `iterations` (1000; reproducible) or `ms`, `depth` (the length of a
 * rollout) and `exploration`. It stops early to meet a deadline.
 */
export const mctsBot: GeneralBot = (start) => {
  const options = readOptions("mcts", OPTIONS, start.options);
  const { ms = Number.POSITIVE_INFINITY, exploration = DEFAULT_EXPLORATION } = options;
  const iterations = options.iterations ?? (options.ms === undefined ? DEFAULT_ITERATIONS : Number.POSITIVE_INFINITY);
  assertSearchable(start.game);

  return searchingPlayer(async (turn) => {
    const stopAt = performance.now() + Math.min(ms, (turn.deadlineMs ?? Number.POSITIVE_INFINITY) * DEADLINE_SHARE);
    const search = new TreeSearch(start, turn, { depth: options.depth ?? depthFor(start.game, turn), exploration });
    for (let done = 0; done < iterations; done++) {
      search.iterate();
      const now = performance.now();
      if (now >= stopAt) break;
      if (shouldYield(now)) await yieldToEventLoop();
    }
    return search.best();
  });
};

/** A real result says more than `evaluate`, but only if random play soon comes to one. */
function depthFor(game: Game, turn: BotTurn): number {
  if (!game.evaluate) return DEPTH.blind;
  for (let probe = 0; probe < PROBES; probe++) {
    const position = turn.simulate();
    rollOut(game, position, DEPTH.toTheEnd, turn.random);
    if (!position.outcome) return DEPTH.cut;
  }
  return DEPTH.toTheEnd;
}
