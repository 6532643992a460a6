import type { Command } from "./commands.ts";
import type { Setup } from "./setup.ts";
import type { ReadonlyState } from "./state.ts";
import { BOARD_SIZE, CLASSES, MANA, QUIVER, SQUAD_SIZE } from "./tables.ts";

const ROLES = ["shooter", "infantry", "mage", "supplier"];
const TYPICAL = { health: 1000, power: 100 };

/** Action 0 leaves the target to the rules. The others name a unit, which takes the setup `targeting: "free"`. */
export function actionSpace({ blue, green }: Setup): Command[] {
  const units = (blue?.length ?? SQUAD_SIZE) + (green?.length ?? SQUAD_SIZE);
  return [{ type: "act" }, ...Array.from({ length: units }, (_, target) => ({ type: "act" as const, target }))];
}

/** Twelve numbers for each unit, by id, and how much of the battle has gone. */
export function observe({ units, due, round, rules }: ReadonlyState, player: number): number[] {
  const numbers: number[] = [];
  for (const unit of units) {
    numbers.push(Number(unit.side === player), Number(unit.id === due), unit.x / BOARD_SIZE, unit.y / BOARD_SIZE);
    numbers.push(unit.health / TYPICAL.health, unit.power / TYPICAL.power, unit.arrows / QUIVER, unit.mana / MANA.max);
    for (const role of ROLES) numbers.push(Number(CLASSES[unit.class].role === role));
  }
  numbers.push(round / rules.rounds);
  return numbers;
}
