import type { GeneralBot } from "../play/seat.ts";
import { assertSearchable } from "../play/turn.ts";
import { Evaluator } from "../search/evaluator.ts";
import { choose } from "../search/note.ts";
import { searchingPlayer } from "../search/playout.ts";
import { readOptions } from "./options.ts";

const OPTIONS = { samples: { min: 1, whole: true } };

/** Looks one step ahead, by `evaluate`. Its option `samples` (1) averages over that many rolls and deals. */
export const greedyBot: GeneralBot = (start) => {
  const { game, player, options } = start;
  const { samples = 1 } = readOptions("greedy", OPTIONS, options);
  assertSearchable(game);

  return searchingPlayer((turn) => {
    const evaluator = new Evaluator(start);
    const totals = turn.legal.map(() => 0);
    for (let sample = 0; sample < samples; sample++) {
      // Every command is tried on the same deal, so that none looks better by luck of the cards.
      const deal = turn.simulate();
      for (const [index, command] of turn.legal.entries()) {
        const position = deal.clone(turn.random);
        position.apply(player, command);
        evaluator.evaluate(position);
        totals[index] += evaluator.values[player];
      }
    }
    const candidates = turn.legal.map((command, index) => ({
      command,
      value: totals[index] / samples,
      visits: samples,
    }));
    const most = totals.reduce((highest, total) => Math.max(highest, total));
    const best = turn.random.pick(candidates.filter((_, index) => totals[index] === most));
    return choose(turn, [best, ...candidates.filter((other) => other !== best).sort((a, b) => b.value - a.value)]);
  });
};
