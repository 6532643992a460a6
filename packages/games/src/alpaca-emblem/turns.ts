import type { Outcome } from "@turnlog/engine";
import type { EventOf, Turn } from "./schemas.ts";
import { isDeploying, type ReadonlyState } from "./state.ts";
import { armyOf } from "./units.ts";

/** A20–A22: puts a player out, which may end the match or their turn. */
export function defeat(turn: Turn, player: number, reason: EventOf<"playerDefeated">["reason"]): void {
  const { state, emit } = turn;
  emit({ type: "playerDefeated", player, reason });
  if (state.remaining.length === 1) emit({ type: "matchEnded", winners: state.remaining, reason: "lastPlayerLeft" });
  else if (player === state.turnOwner) passTurn(turn);
}

/** A7, A8, A21, A23: gives the turn to the next player, which may begin a round or end the match. */
export function passTurn(turn: Turn): void {
  const { state, emit } = turn;
  const next = nextInRound(state);
  if (next !== undefined) emit({ type: "turnPassed", to: next });
  else if (state.round === state.rounds) emit({ type: "matchEnded", winners: leaders(state), reason: "roundLimit" });
  else startRound(turn);
}

function nextInRound(state: ReadonlyState): number | undefined {
  const { order, remaining, turnOwner } = state;
  if (isDeploying(state)) return remaining.find((player) => player > turnOwner);
  return order.slice(order.indexOf(turnOwner) + 1).find((player) => remaining.includes(player));
}

function startRound(turn: Turn): void {
  const { state, emit } = turn;
  const order = isDeploying(state) ? state.order.filter((player) => state.remaining.includes(player)) : drawOrder(turn);
  emit({ type: "roundBegan", round: state.round + 1, order });
  emit({ type: "turnPassed", to: order[0] });
}

/** A8, A9: any order that the last to play does not open, each as likely as the next. */
function drawOrder({ state, random }: Turn): number[] {
  const opener = random.pick(state.remaining.filter((player) => player !== state.turnOwner));
  return [opener, ...random.shuffle(state.remaining.filter((player) => player !== opener))];
}

/** A23: the players with the most units on the map. */
function leaders(state: ReadonlyState): number[] {
  const most = Math.max(...state.remaining.map((player) => armyOf(state, player).length));
  return state.remaining.filter((player) => armyOf(state, player).length === most);
}

export function outcome({ winners }: ReadonlyState): Outcome | undefined {
  return winners ? { winners } : undefined;
}
