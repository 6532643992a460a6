import type { Outcome } from "@turnlog/engine";
import { total } from "./cards.ts";
import { roundOf, type State, type View } from "./state.ts";

export const GALLEONS_A_SEAT = 4;
const EMPTY_PILES_TO_END = 3;

export function pointsOf({ players }: State | View, seat: number): number {
  return total(players[seat].owned, "points") - players[seat].debt;
}

/** The last round is played out, so that all have as many turns. */
export function isLastTurn(state: State): boolean {
  const { flow, market, lastRound } = state;
  if (flow.seat < flow.seats - 1) return false;
  const emptyPiles = Object.values(market).filter((left) => left === 0).length;
  return market.galleon === 0 || emptyPiles >= EMPTY_PILES_TO_END || roundOf(state) >= lastRound;
}

export function outcomeOf(state: State): Outcome {
  const scores = state.players.map((_, seat) => pointsOf(state, seat));
  const winners = [...scores.keys()].filter((seat) => scores[seat] === Math.max(...scores));
  return { winners: winners.length === scores.length ? [] : winners, scores };
}

/** What one more coin on the average card is worth, in points, while every galleon is still for sale. */
const POINTS_A_COIN = 30;
/** The lead, in points, that counts as about seven chances in eight. */
const CLEAR_LEAD = 20;

/** The lead over the best rival. A rich deck counts for less and less as the galleons go. */
export function evaluate(state: State & { flow: { outcome: Outcome | null } }, player: number): number {
  const { players, market, flow } = state;
  const toCome = flow.outcome ? 0 : (market.galleon ?? 0) / (GALLEONS_A_SEAT * flow.seats);
  const worth = players.map(({ owned }, seat) => {
    const coinsACard = total(owned, "coins") / Math.max(1, owned.length);
    return pointsOf(state, seat) + POINTS_A_COIN * toCome * coinsACard;
  });
  const lead = worth[player] - Math.max(...worth.filter((_, seat) => seat !== player));
  return 0.5 + Math.tanh(lead / CLEAR_LEAD) / 2;
}
