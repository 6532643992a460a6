import { createRandom, type Game, type Match, startMatch } from "turnlog";
import { mctsBot, playMatch, withOptions } from "turnlog/bots";
import type { Work } from "./measure.ts";

export const ITERATIONS = 500;

/** These steps span a deal of Hearts, with its passing, and the first rounds of Harbour. */
export const THROUGH_A_MATCH = [0, 7, 14, 21, 28, 35, 42];

/**
 * One search by `mcts` at each of some steps of a seeded random match, or at the next step that has a choice.
 * The dice are the same every time, since they decide how deep the rollouts go.
 */
export function searches(game: Game, steps: readonly number[]): Work {
  const match = startMatch(game, { seed: "1" });
  const random = createRandom("1");
  const positions = steps.map((step): Match => {
    while (match.stepCount < step || match.legal(match.active[0]).length < 2) {
      match.play(match.active[0], random.pick(match.legal(match.active[0])));
    }
    return match.fork();
  });
  const seats = match.names.map(() => withOptions(mctsBot, { iterations: ITERATIONS }));
  return async () => {
    for (const position of positions) {
      await playMatch(position.fork(), seats, { maxSteps: position.stepCount + 1 });
    }
    return positions.length * ITERATIONS;
  };
}
