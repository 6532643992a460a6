import { damagePlane, gainAmmo, isDestroyed, repairPlane } from "./plane.ts";
import type { Event, Faller, ReadonlyBullet, ReadonlyFaller, Turn } from "./state.ts";
import { BOARD, CARTRIDGES, FALLERS, HIT_POINTS, LAUNCHES, PROGRESS_PER_ROW, sameCell } from "./tables.ts";

/**
 * Whether a progress counter that starts at 0 overflows on its nth advance. Working it out keeps the counters out of
 * the state, and so a record needs an event only when something changes row.
 */
function movesOn(nthAdvance: number, speed: number): boolean {
  return (nthAdvance * speed) % PROGRESS_PER_ROW < speed;
}

export function advanceBullets({ state, emit }: Turn): void {
  for (const { id, cartridge, y, firedAt } of [...state.bullets]) {
    // Unlike a faller, a bullet already advances on the tick that makes it.
    if (!movesOn(state.tick - firedAt + 1, CARTRIDGES[cartridge].speed)) continue;
    emit(y === 0 ? { type: "bulletLeft", id } : { type: "bulletRose", id, y: y - 1 });
  }
}

export function advanceFallers({ state, emit }: Turn): void {
  for (const { id, kind, y, launchedAt } of [...state.fallers]) {
    if (!movesOn(state.tick - launchedAt, FALLERS[kind].speed)) continue;
    emit(y === BOARD.height - 1 ? { type: "fallerLeft", id } : { type: "fallerFell", id, y: y + 1 });
  }
}

export function launchFallers({ state, random, emit }: Turn): void {
  for (const { every, kinds } of LAUNCHES) {
    if (state.tick % every !== 0) continue;
    const kind = random.weighted(kinds, (each) => FALLERS[each].weight);
    const x = random.int(0, BOARD.width - 1);
    emit({ type: "fallerLaunched", id: state.lastId + 1, kind, x, life: FALLERS[kind].life });
  }
}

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
