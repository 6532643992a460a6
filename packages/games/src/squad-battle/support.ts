import type { Point } from "@turnlog/engine";
import type { ReadonlyState, ReadonlyUnit, Turn } from "./state.ts";
import { BOARD_SIZE, CLASSES, CORPSES_TO_REVIVE, HEALING, MANA, QUIVER, REVIVALS } from "./tables.ts";
import { distanceSquared, isAlive, isFree, least, reaches } from "./units.ts";

// Row by row, so that the first of equally near cells has the lowest y, then x.
const CELLS = Array.from(
  { length: BOARD_SIZE ** 2 },
  (_, at): Point => ({ x: at % BOARD_SIZE, y: Math.floor(at / BOARD_SIZE) }),
);

/** S15 to S17: a mage's whole turn. */
export function castSpell(turn: Turn, mage: ReadonlyUnit): void {
  const { state, emit } = turn;
  if (mage.mana < MANA.max)
    emit({ type: "manaGained", unit: mage.id, mana: Math.min(mage.mana + MANA.perTurn, MANA.max) });
  if (mage.claim !== null && !state.units[mage.claim].reserved) emit({ type: "claimDropped", unit: mage.id });

  const canPay = mage.mana >= revivalOf(state, mage).cost;
  const corpse = mage.claim === null ? chooseCorpse(state, mage, canPay) : state.units[mage.claim];
  if (!corpse) heal(turn, mage);
  else if (canPay) revive(turn, mage, corpse);
  else if (mage.claim === null) emit({ type: "reserved", unit: mage.id, target: corpse.id });
  else emit({ type: "passed", unit: mage.id, reason: "waiting" });
}

/** S17: a mage that cannot pay yet leaves reserved corpses to those who reserved them. */
function chooseCorpse(state: ReadonlyState, mage: ReadonlyUnit, canPay: boolean): ReadonlyUnit | undefined {
  const corpses = state.units.filter((unit) => unit.side === mage.side && !isAlive(unit) && (canPay || !unit.reserved));
  if (corpses.length < CORPSES_TO_REVIVE) return;
  const near = corpses.filter((corpse) => reaches(state, mage, corpse));
  return near.find((corpse) => corpse.reserved) ?? least(near, (corpse) => -CLASSES[corpse.class].initiative);
}

/** S18: brings a corpse back at full health, on its cell or the nearest free one. */
function revive({ state, emit }: Turn, mage: ReadonlyUnit, corpse: ReadonlyUnit): void {
  const { cost, share } = revivalOf(state, mage);
  const free = CELLS.filter((cell) => isFree(state, cell));
  const { x, y } = least(free, (cell) => distanceSquared(cell, corpse)) ?? corpse;
  const health = Math.floor(corpse.maxHealth * share);
  emit({ type: "revived", unit: mage.id, target: corpse.id, x, y, health, mana: mage.mana - cost });
}

function revivalOf(state: ReadonlyState, mage: ReadonlyUnit): { cost: number; share: number } {
  const { monk, wizard } = REVIVALS[state.rules.revival];
  return mage.class === "monk" ? monk : wizard;
}

/** S19: heals the friend with the lowest share of its health, at a price in mana. */
function heal({ state, emit }: Turn, mage: ReadonlyUnit): void {
  const isClassic = state.rules.variant === "classic";
  const isPatient = (unit: ReadonlyUnit): boolean =>
    unit.side === mage.side && isAlive(unit) && unit.health < unit.maxHealth && reaches(state, mage, unit);
  const patient = least(state.units, (unit) =>
    isPatient(unit) ? Math.floor((100 * unit.health) / unit.maxHealth) : Infinity,
  );
  const potency = HEALING.health * (isClassic ? CLASSES[mage.class].power : mage.power);
  const missing = patient ? patient.maxHealth - patient.health : 0;
  const price = Math.min(HEALING.maxPrice, Math.floor((HEALING.power * missing) / potency));

  // A scratch has no price, and paying nothing would heal nothing.
  if (!patient || price === 0) emit({ type: "passed", unit: mage.id, reason: "notNeeded" });
  else if (mage.mana < price && !isClassic) emit({ type: "passed", unit: mage.id, reason: "noMana" });
  else {
    const paid = Math.min(price, mage.mana);
    const amount = Math.floor((potency * paid) / HEALING.power);
    emit({
      type: "healed",
      unit: mage.id,
      target: patient.id,
      amount,
      health: patient.health + amount,
      mana: mage.mana - paid,
    });
  }
}

/** S14: a peasant hands an arrow to the shooter of its side who has fewest. */
export function supply({ state, emit }: Turn, peasant: ReadonlyUnit): void {
  const isShort = (unit: ReadonlyUnit): boolean =>
    unit.side === peasant.side && isAlive(unit) && unit.arrows < QUIVER && CLASSES[unit.class].role === "shooter";
  const shooter = least(state.units, (unit) => (isShort(unit) ? unit.arrows : Infinity));
  if (!shooter) emit({ type: "passed", unit: peasant.id, reason: "notNeeded" });
  else if (peasant.bag === 0) emit({ type: "passed", unit: peasant.id, reason: "emptyBag" });
  else {
    const bag = peasant.bag === null ? null : peasant.bag - 1;
    emit({ type: "supplied", unit: peasant.id, target: shooter.id, arrows: shooter.arrows + 1, bag });
  }
}
