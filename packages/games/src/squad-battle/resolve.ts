import { charge, nearestEnemy, shoot } from "./combat.ts";
import type { Command } from "./commands.ts";
import { castSpell } from "./magic.ts";
import type { Turn } from "./state.ts";
import { supply } from "./supply.ts";
import { CLASSES } from "./tables.ts";
import { callNextUnit } from "./turns.ts";
import { dueUnit } from "./units.ts";

export function resolve(turn: Turn, command: Command): void {
  const { state } = turn;
  const unit = dueUnit(state);
  const { role } = CLASSES[unit.class];
  if (role === "mage") castSpell(turn, unit);
  else if (role === "supplier") supply(turn, unit);
  else {
    const target = command.target === undefined ? nearestEnemy(state, unit) : state.units[command.target];
    if (!target) turn.emit({ type: "passed", unit: unit.id, reason: "noTarget" });
    else if (role === "shooter") shoot(turn, unit, target);
    else charge(turn, unit, target);
  }
  callNextUnit(turn);
}
