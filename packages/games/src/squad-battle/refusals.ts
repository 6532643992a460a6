import type { Refusal } from "@turnlog/engine";
import type { Command } from "./commands.ts";
import { SEATS } from "./names.ts";
import type { ReadonlyState } from "./state.ts";
import { canAttack, dueUnit, isAlive } from "./units.ts";

export function refuse(state: ReadonlyState, command: Command): Refusal | undefined {
  if (command.target === undefined) return;
  const unit = dueUnit(state);
  const target = state.units.at(command.target);
  if (state.rules.targeting !== "free") {
    return {
      code: "targeting-not-free",
      message: 'Units go for the nearest enemy unless the setup has "targeting": "free".',
    };
  }
  if (!canAttack(unit)) {
    return {
      code: "takes-no-target",
      message: `${unit.name} is a ${unit.class}. Only shooters and infantry take a target.`,
    };
  }
  if (!target) {
    return {
      code: "no-such-unit",
      message: `There is no unit ${command.target}. The ids are 0 to ${state.units.length - 1}.`,
    };
  }
  if (target.side === unit.side) {
    return {
      code: "friendly-target",
      message: `${target.name} (unit ${target.id}) fights for ${SEATS[unit.side].name} too.`,
    };
  }
  if (!isAlive(target)) return { code: "dead-target", message: `${target.name} (unit ${target.id}) is already dead.` };
}
