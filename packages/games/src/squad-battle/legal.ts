import type { Command } from "./commands.ts";
import type { Battle, Fighter } from "./state.ts";
import { canAttack, dueUnit, enemiesOf } from "./units.ts";

export function legal(state: Battle): Command[] {
  const commands: Command[] = [{ type: "act" }];
  for (const { id } of targetsOnOffer(state)) commands.push({ type: "act", target: id });
  return commands;
}

/** The enemies that a command may name now. */
export function targetsOnOffer(state: Battle): Fighter[] {
  const unit = dueUnit(state);
  return state.rules.targeting === "free" && canAttack(unit) ? enemiesOf(state, unit) : [];
}
