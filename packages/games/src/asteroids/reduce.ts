import type { Event, State } from "./state.ts";

/** The bullet or faller that an event names. */
export function withId<Piece extends { readonly id: number }>(pieces: readonly Piece[], id: number): Piece {
  for (const piece of pieces) if (piece.id === id) return piece;
  throw new RangeError(`Nothing on the board has the id ${id}.`);
}

export function reduce(state: State, event: Event): undefined {
  switch (event.type) {
    case "tickBegan":
      state.tick = event.tick;
      break;
    case "planeMoved":
      state.plane.x = event.x;
      state.plane.y = event.y;
      break;
    case "ammoSwitched":
      state.cartridge = event.cartridge;
      break;
    case "bulletFired":
      state.bullets.push({ id: event.id, cartridge: event.cartridge, x: event.x, y: event.y, firedAt: state.tick });
      state.rounds[event.cartridge] = event.rounds;
      state.lastId = event.id;
      break;
    case "shieldRaised":
      state.shieldUntil = event.until;
      state.armours[state.armour].readyAt = event.readyAt;
      break;
    case "burstBegan":
      state.burstShots = event.shots;
      state.armours[state.armour].readyAt = event.readyAt;
      break;
    case "burstShotSpent":
      state.burstShots.shift();
      break;
    case "bombArmed":
      state.bombAt = event.explodesAt;
      state.armours[state.armour].readyAt = event.readyAt;
      break;
    case "bombExploded":
      state.bombAt = null;
      break;
    case "laserAimed":
      state.warning = { columns: event.columns, strikesAt: event.strikesAt };
      break;
    case "laserStruck":
      state.warning = null;
      break;
    case "bulletRose":
      withId(state.bullets, event.id).y = event.y;
      break;
    case "bulletLeft":
      remove(state.bullets, event.id);
      break;
    case "bulletHit":
      remove(state.bullets, event.id);
      state.score = event.score;
      break;
    case "fallerLaunched":
      state.fallers.push({
        id: event.id,
        kind: event.kind,
        x: event.x,
        y: 0,
        life: event.life,
        launchedAt: state.tick,
      });
      state.lastId = event.id;
      break;
    case "fallerFell":
      withId(state.fallers, event.id).y = event.y;
      break;
    case "fallerDamaged":
      withId(state.fallers, event.id).life = event.life;
      break;
    case "fallerDestroyed":
      remove(state.fallers, event.id);
      state.score = event.score;
      break;
    case "fallerLeft":
    case "supplyCollected":
      remove(state.fallers, event.id);
      break;
    case "ammoGained":
      state.rounds[event.cartridge] = event.rounds;
      break;
    case "armourChanged":
      state.armour = event.armour;
      break;
    case "planeRepaired":
    case "planeDamaged":
      state.armours[state.armour].life = event.life;
      break;
    case "damageBlocked":
      break;
    case "planeSurvived":
      state.survived = true;
      break;
  }
}

function remove(pieces: { id: number }[], id: number): void {
  pieces.splice(pieces.indexOf(withId(pieces, id)), 1);
}
