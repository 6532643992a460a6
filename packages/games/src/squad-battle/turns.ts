import type { Outcome, Refusal } from "@turnlog/engine";
import { charge, nearestEnemy, shoot } from "./combat.ts";
import type { Command, ReadonlyState, ReadonlyUnit, Turn } from "./state.ts";
import { castSpell, supply } from "./support.ts";
import { BLUE, CLASSES, GREEN } from "./tables.ts";
import { canAttack, dueUnit, enemiesOf, isAlive, living, SEATS } from "./units.ts";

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

/** S4: a unit acts if it is alive when its place comes. */
function callNextUnit(turn: Turn): void {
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

export function outcome({ winners }: ReadonlyState): Outcome | undefined {
  return winners ? { winners } : undefined;
}
