import type { Command } from "./commands.ts";
import type { ReadonlyState, ReadonlyUnit } from "./state.ts";
import { canAttack, dueUnit, enemiesOf } from "./units.ts";

export function legal(state: ReadonlyState): Command[] {
  const commands: Command[] = [{ type: "act" }];
  for (const { id } of targetsOnOffer(state)) commands.push({ type: "act", target: id });
  return commands;
}

/** The enemies that a command may name now. */
export function targetsOnOffer(state: ReadonlyState): ReadonlyUnit[] {
  const unit = dueUnit(state);
  return state.rules.targeting === "free" && canAttack(unit) ? enemiesOf(state, unit) : [];
}
