import type { Edge } from "./choice.ts";
import type { Dice } from "./dice.ts";
import type { Situation } from "./situation.ts";

/** A command's mean over all situations counts for this many visits in each. */
const PRIOR_VISITS = 3;

/** Counts an offer of each edge, and gives one that has not been tried, if there is any. */
export function offer(edges: readonly Edge[], dice: Dice): Edge | undefined {
  let untried = 0;
  for (const edge of edges) {
    edge.offers++;
    if (edge.visits === 0) untried++;
  }
  edges[0].choice.isFresh = 2 * untried > edges.length;
  if (untried === 0) return undefined;
  let skip = dice.below(untried);
  for (const edge of edges) if (edge.visits === 0 && skip-- === 0) return edge;
}

/**
 * The edge with the highest upper confidence bound (UCB1). In a new situation the bound is that over all of them, and
 * it becomes the situation's own as that is met again. So a seat acts on a die that it saw, and yet a search among
 * a million deals, of which none comes twice, still learns.
 */
export function select(
  edges: readonly Edge[],
  situation: Situation | undefined,
  exploration: number,
  dice: Dice,
): Edge {
  const logSeen = situation ? Math.log(situation.visits + 1) : 0;
  let best = edges[0];
  let highest = Number.NEGATIVE_INFINITY;
  let ties = 0;
  let offers = 0;
  let logOffers = 0;
  for (const edge of edges) {
    if (edge.offers !== offers) {
      offers = edge.offers;
      logOffers = Math.log(offers);
    }
    let mean = edge.total / edge.visits;
    let doubt = logOffers / edge.visits;
    if (edge.proof) {
      if (edge.proof.results[edge.choice.player] === "lost") continue;
      mean = edge.value;
      doubt = 0;
    } else if (situation) {
      const tally = situation.tallies.get(edge);
      const visits = (tally?.visits ?? 0) + PRIOR_VISITS;
      mean = ((tally?.total ?? 0) + PRIOR_VISITS * mean) / visits;
      doubt = Math.max(doubt, logSeen / visits);
    }
    const bound = mean + exploration * Math.sqrt(doubt);
    if (bound > highest) {
      best = edge;
      highest = bound;
      ties = 1;
    } else if (bound === highest && dice.below(++ties) === 0) best = edge;
  }
  return best;
}
