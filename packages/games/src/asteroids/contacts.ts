import { sameCell } from "./board.ts";
import type { Event } from "./events.ts";
import { damagePlane, gainAmmo, isDestroyed, repairPlane } from "./plane.ts";
import type { Faller, ReadonlyBullet, ReadonlyFaller, Turn } from "./state.ts";
import { CARTRIDGES, FALLERS, HIT_POINTS } from "./tables.ts";

type Cause = Extract<Event, { type: "fallerDestroyed" }>["by"];

export function checkContacts(turn: Turn): void {
  const { state } = turn;
  // This runs four times a tick, and mostly finds nothing.
  if (!state.fallers.some((faller) => touchesAnything(state, faller))) return;
  for (const bullet of [...state.bullets]) {
    const target = state.fallers.find((faller) => sameCell(faller, bullet));
    if (target) hit(turn, bullet, target);
  }
  for (const faller of state.fallers.filter((each) => sameCell(each, state.plane))) {
    touchPlane(turn, faller);
    if (isDestroyed(state)) return;
  }
}

function touchesAnything({ plane, bullets }: Turn["state"], faller: ReadonlyFaller): boolean {
  for (const bullet of bullets) if (bullet.x === faller.x && bullet.y === faller.y) return true;
  return plane.x === faller.x && plane.y === faller.y;
}

export function damageFaller(turn: Turn, faller: ReadonlyFaller, amount: number, by: Cause): void {
  if (amount < faller.life) turn.emit({ type: "fallerDamaged", id: faller.id, life: faller.life - amount });
  else destroy(turn, faller, by);
}

/** What destroying a faller scores. */
export function pointsFor({ kind }: Pick<Faller, "kind">): number {
  const template = FALLERS[kind];
  return template.type === "asteroid" ? template.points : 0;
}

function hit(turn: Turn, { id, cartridge, x, y }: ReadonlyBullet, target: ReadonlyFaller): void {
  turn.emit({
    type: "bulletHit",
    id,
    target: target.id,
    x,
    y,
    points: HIT_POINTS,
    score: turn.state.score + HIT_POINTS,
  });
  damageFaller(turn, target, CARTRIDGES[cartridge].damage, "bullet");
}

function destroy({ state, emit }: Turn, faller: ReadonlyFaller, by: Cause): void {
  const points = pointsFor(faller);
  emit({ type: "fallerDestroyed", id: faller.id, by, x: faller.x, y: faller.y, points, score: state.score + points });
}

function touchPlane(turn: Turn, faller: ReadonlyFaller): void {
  const template = FALLERS[faller.kind];
  if (template.type === "asteroid") {
    destroy(turn, faller, "plane");
    damagePlane(turn, template.damage);
    return;
  }
  turn.emit({ type: "supplyCollected", id: faller.id });
  if (template.type === "repair") repairPlane(turn, template.heals);
  else if (template.type === "ammo") gainAmmo(turn, template.cartridge, template.rounds);
  else if (template.armour !== turn.state.armour) turn.emit({ type: "armourChanged", armour: template.armour });
}
