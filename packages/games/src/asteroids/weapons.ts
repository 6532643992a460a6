import { damagePlane, gainAmmo, shoot } from "./plane.ts";
import { damageFaller } from "./sky.ts";
import type { Armour, ReadonlyState, Turn } from "./state.ts";
import { ARMOURS, BOARD, BOMB, BURST, isAsteroid, LASER, SHIELD_TICKS } from "./tables.ts";

/** Between ticks: how many must be played before one on which an armour's ability works. */
export function ticksUntilReady(state: ReadonlyState, armour: Armour): number {
  return Math.max(0, state.armours[armour].readyAt - (state.tick + 1));
}

export function useAbility(turn: Turn): void {
  const { state, emit } = turn;
  if (state.tick < state.armours[state.armour].readyAt) return;
  const { ability, cooldown } = ARMOURS[state.armour];
  const readyAt = state.tick + cooldown;
  switch (ability) {
    case "shield":
      emit({ type: "shieldRaised", until: state.tick + SHIELD_TICKS - 1, readyAt });
      break;
    case "burst":
      emit({ type: "burstBegan", shots: BURST.delays.map((delay) => state.tick + delay), readyAt });
      gainAmmo(turn, state.cartridge, BURST.rounds);
      break;
    case "bomb":
      emit({ type: "bombArmed", explodesAt: state.tick + BOMB.delay, readyAt });
      break;
  }
}

export function fireBurstShots(turn: Turn): void {
  const { state, emit } = turn;
  while (state.burstShots.at(0) === state.tick) {
    emit({ type: "burstShotSpent" });
    shoot(turn);
  }
}

export function explodeBomb(turn: Turn): void {
  const { state, emit } = turn;
  if (state.bombAt !== state.tick) return;
  emit({ type: "bombExploded" });
  for (const asteroid of state.fallers.filter(isAsteroid)) damageFaller(turn, asteroid, BOMB.damage, "bomb");
}

export function aimLaser({ state, random, emit }: Turn): void {
  if (!state.hasLaser || state.tick % LASER.every !== 0) return;
  const first = random.int(0, BOARD.width - 1);
  const columns = Array.from({ length: LASER.columns }, (_, offset) => first + offset).filter((x) => x < BOARD.width);
  emit({ type: "laserAimed", columns, strikesAt: state.tick + LASER.delay });
}

export function strikeWithLaser(turn: Turn): void {
  const { state, emit } = turn;
  if (state.warning?.strikesAt !== state.tick) return;
  const { columns } = state.warning;
  emit({ type: "laserStruck", columns });
  if (columns.includes(state.plane.x)) damagePlane(turn, LASER.damage);
}
