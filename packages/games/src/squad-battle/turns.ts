import type { ReadonlyState, Turn } from "./state.ts";
import { BLUE, GREEN } from "./tables.ts";
import { isAlive, living } from "./units.ts";

/** S4: a unit acts if it is alive when its place comes. */
export function callNextUnit(turn: Turn): void {
  const { state, emit } = turn;
  const next = firstLivingFrom(state, state.order.indexOf(state.due) + 1);
  if (next === undefined) endRound(turn);
  else emit({ type: "unitCalled", unit: next });
}

/** S5: only a whole round decides a battle. */
function endRound({ state, emit }: Turn): void {
  const standing = [BLUE, GREEN].filter((side) => living(state, side).length > 0);
  const first = firstLivingFrom(state, 0);
  if (standing.length === 1) emit({ type: "matchEnded", winners: standing });
  else if (first === undefined || state.round >= state.rules.rounds) emit({ type: "matchEnded", winners: [] });
  else {
    emit({ type: "roundBegan", round: state.round + 1 });
    emit({ type: "unitCalled", unit: first });
  }
}

function firstLivingFrom({ order, units }: ReadonlyState, firstPlace: number): number | undefined {
  for (let place = firstPlace; place < order.length; place++) if (isAlive(units[order[place]])) return order[place];
}
