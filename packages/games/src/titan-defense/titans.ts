import type { Random } from "@turnlog/engine";
import type { State, Titan, Turn } from "./state.ts";
import {
  BOSS,
  BREEDS,
  CITY_X,
  DIE_FACES,
  FIRST_TITAN,
  LANES,
  NORMAL,
  REGENERATION,
  SPAWN_CHANCE,
  VARIANTS,
} from "./tables.ts";

/** A normal titan's numbers in a phase, before its roll for hp. */
export function titanOfPhase(variant: State["variant"], phase: number): Pick<Titan, "hp" | "damage" | "reward"> {
  const { growth } = VARIANTS[variant];
  return {
    hp: FIRST_TITAN.hp + growth.hp * (phase - 1),
    damage: FIRST_TITAN.damage + growth.damage * (phase - 1),
    reward: FIRST_TITAN.reward + growth.reward * (phase - 1),
  };
}

export function moveTitans({ state, emit }: Turn): void {
  if (state.titans.length > 0) emit({ type: "titansAdvanced" });
  for (const { kind, x, y, hp, maxHp } of state.titans) {
    if (kind !== "regenerating" || hp === maxHp) continue;
    const amount = Math.min(REGENERATION, maxHp - hp);
    emit({ type: "titanHealed", x, y, amount, hp: hp + amount });
  }
}

export function spawnTitans({ state, random, emit }: Turn): void {
  if (state.waiting === 0) {
    if (state.bossWaiting) emit({ type: "bossSpawned", y: random.pick(LANES), ...BOSS });
  } else if (state.spawnCertain || random.float() < SPAWN_CHANCE) {
    for (const y of state.waiting === 1 ? [random.pick(LANES)] : LANES) {
      const { kind, hp, damage, reward } = rollTitan(state.variant, state.phase, random);
      emit({ type: "titanSpawned", kind, y, hp, damage, reward, waiting: state.waiting - 1 });
    }
  } else {
    emit({ type: "spawnSkipped" });
  }
}

function rollTitan(variant: State["variant"], phase: number, random: Random) {
  const { hp, damage, reward } = titanOfPhase(variant, phase);
  const extraHp = random.int(1, FIRST_TITAN.hpRoll);
  const face = VARIANTS[variant].hasBreeds ? random.int(1, DIE_FACES) : undefined;
  const breed = BREEDS.find((each) => each.face === face && phase >= each.fromPhase) ?? NORMAL;
  return {
    kind: breed.kind,
    hp: Math.floor((hp + extraHp) * breed.hpFactor),
    damage: damage * breed.damageFactor,
    reward: reward + breed.extraReward,
  };
}

export function settleTitans({ state, emit }: Turn): void {
  for (const { x, y, hp, damage, reward } of [...state.titans]) {
    if (hp <= 0) emit({ type: "titanKilled", x, y, reward, money: state.money + reward });
    else if (x === CITY_X) emit({ type: "cityDamaged", x, y, amount: damage, life: state.life - damage });
  }
}
