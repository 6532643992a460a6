import type { Random } from "@turnlog/engine";
import type { ReadonlyState, ReadonlyUnit, Turn } from "./state.ts";
import { CLASSES, MELEE_RANGE } from "./tables.ts";
import { distanceSquared, isAlive, isFree, least, reaches } from "./units.ts";

/** S8: a unit goes for the nearest living enemy, if that is within its reach. */
export function nearestEnemy(state: ReadonlyState, unit: ReadonlyUnit): ReadonlyUnit | undefined {
  const isEnemy = (other: ReadonlyUnit): boolean => other.side !== unit.side && isAlive(other);
  const nearest = least(state.units, (other) => (isEnemy(other) ? distanceSquared(unit, other) : Infinity));
  return nearest && reaches(state, unit, nearest) ? nearest : undefined;
}

/** S12: each shot uses an arrow, and a shooter without one passes. */
export function shoot(turn: Turn, shooter: ReadonlyUnit, target: ReadonlyUnit): void {
  if (shooter.arrows === 0) {
    turn.emit({ type: "passed", unit: shooter.id, reason: "noArrows" });
    return;
  }
  turn.emit({ type: "arrowSpent", unit: shooter.id, arrows: shooter.arrows - 1 });
  attack(turn, shooter, target);
}

/** S13: infantry strike a target next to them, and otherwise step towards it. */
export function charge(turn: Turn, unit: ReadonlyUnit, target: ReadonlyUnit): void {
  if (isAdjacent(unit, target)) {
    attack(turn, unit, target);
    return;
  }
  stepTowards(turn, unit, target);
  if (turn.state.rules.variant === "classic" && isAdjacent(unit, target))
    attack(turn, unit, target, { onTheRun: true });
}

export function isAdjacent(unit: ReadonlyUnit, other: ReadonlyUnit): boolean {
  return distanceSquared(unit, other) <= MELEE_RANGE;
}

function stepTowards({ state, emit }: Turn, unit: ReadonlyUnit, target: ReadonlyUnit): void {
  const { x, y } = unit;
  const free = [
    { x: x + 1, y },
    { x, y: y + 1 },
    { x: x - 1, y },
    { x, y: y - 1 },
  ].filter((cell) => isFree(state, cell));
  const to = least(free, (cell) => distanceSquared(cell, target));
  if (to) emit({ type: "stepped", unit: unit.id, target: target.id, x: to.x, y: to.y });
  else emit({ type: "passed", unit: unit.id, reason: "blocked" });
}

/** S9 to S11: a blow may be critical or dodged, and defence takes a share of it. */
function attack(turn: Turn, attacker: ReadonlyUnit, target: ReadonlyUnit, { onTheRun = false } = {}): void {
  const { random, emit } = turn;
  let blow = blowOf(attacker, target, vary(random, attacker.power));
  const critical = rollsUpTo(random, criticalThreshold(attacker));
  if (critical) blow *= 2;
  if (onTheRun) blow = Math.floor(blow / 2);
  if (rollsUpTo(random, dodgeThreshold(target))) {
    emit({ type: "missed", unit: attacker.id, target: target.id });
    return;
  }
  const damage = Math.min(afterDefence(target, blow), target.health);
  emit({ type: "hit", unit: attacker.id, target: target.id, damage, critical, health: target.health - damage });
  if (!isAlive(target)) kill(turn, attacker, target);
}

/** S9: the strength of a blow, given the roll of the attacker's power. */
export function blowOf(attacker: ReadonlyUnit, target: ReadonlyUnit, roll: number): number {
  const blow = roll + Math.floor((attacker.power * attacker.level) / 10);
  const { bestRange } = CLASSES[attacker.class];
  if (bestRange === undefined) return blow;
  const excess = distanceSquared(attacker, target) - bestRange * bestRange;
  if (excess > 0) return Math.floor(blow / 2);
  return excess < 0 ? Math.floor((blow * 6) / 5) : blow;
}

function criticalThreshold(attacker: ReadonlyUnit): number {
  return Math.floor(attacker.agility / 3);
}

export function dodgeThreshold(target: ReadonlyUnit): number {
  return Math.floor(target.agility / 2);
}

export function afterDefence(target: ReadonlyUnit, blow: number): number {
  return blow - Math.floor((blow * CLASSES[target.class].defence) / 100);
}

function kill({ state, emit }: Turn, killer: ReadonlyUnit, victim: ReadonlyUnit): void {
  emit({ type: "died", unit: victim.id });
  // S18: a mage's claim dies with it.
  if (victim.claim !== null) {
    if (state.units[victim.claim].reserved) emit({ type: "reservationLifted", unit: victim.claim });
    emit({ type: "claimDropped", unit: victim.id });
  }
  if (state.rules.variant !== "classic") emit({ type: "levelGained", unit: killer.id, level: killer.level + 1 });
}

/** A value, give or take up to a tenth. */
export function vary(random: Random, value: number): number {
  const spread = Math.floor(value / 10);
  return random.int(value - spread, value + spread);
}

/** Whether a roll from 0 to 99 is at most the threshold: a chance of one per cent more than it. */
function rollsUpTo(random: Random, threshold: number): boolean {
  return random.int(0, 99) <= threshold;
}
