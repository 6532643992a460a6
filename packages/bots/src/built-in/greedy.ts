import type { GeneralBot } from "../play/seat.ts";
import { assertSearchable } from "../play/turn.ts";
import { Judge } from "../search/judge.ts";
import { indexOfBest, searchingPlayer } from "../search/position.ts";
import { readOptions } from "./options.ts";

const OPTIONS = { samples: { min: 1, whole: true } };

/** Looks one step ahead, by `evaluate`. Its option `samples` (1) averages over that many rolls and deals. */
export const greedyBot: GeneralBot = ({ game, player, players, options }) => {
  const { samples = 1 } = readOptions("greedy", OPTIONS, options);
  assertSearchable(game);

  return searchingPlayer((turn) => {
    const judge = new Judge(game, players);
    const totals = turn.legal.map(() => 0);
    for (let sample = 0; sample < samples; sample++) {
      // Every command is tried on the same deal, so that none looks better by luck of the cards.
      const deal = turn.simulate();
      for (const [index, command] of turn.legal.entries()) {
        const position = deal.clone(turn.random);
        position.apply(player, command);
        judge.judge(position);
        totals[index] += judge.worths[player];
      }
    }
    return indexOfBest(totals, turn.random);
  });
};
