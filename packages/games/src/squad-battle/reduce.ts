import type { Deed, Event, State } from "./state.ts";

export function reduce(state: State, event: Event): undefined {
  const { units } = state;
  switch (event.type) {
    case "arrowSpent":
      units[event.unit].arrows = event.arrows;
      break;
    case "manaGained":
      units[event.unit].mana = event.mana;
      break;
    case "died":
      // The hit has already taken its health.
      break;
    case "levelGained":
      units[event.unit].level = event.level;
      break;
    case "claimDropped":
      units[event.unit].claim = null;
      break;
    case "reservationLifted":
      units[event.unit].reserved = false;
      break;
    case "unitCalled":
      state.due = event.unit;
      break;
    case "roundBegan":
      state.round = event.round;
      break;
    case "matchEnded":
      state.winners = event.winners;
      break;
    default:
      reduceDeed(state, event);
  }
}

function reduceDeed({ units }: State, deed: Deed): void {
  const unit = units[deed.unit];
  unit.last = deed;
  switch (deed.type) {
    case "hit":
      units[deed.target].health = deed.health;
      break;
    case "stepped":
      unit.x = deed.x;
      unit.y = deed.y;
      break;
    case "supplied":
      unit.bag = deed.bag;
      units[deed.target].arrows = deed.arrows;
      break;
    case "healed":
      unit.mana = deed.mana;
      units[deed.target].health = deed.health;
      break;
    case "reserved":
      unit.claim = deed.target;
      units[deed.target].reserved = true;
      break;
    case "revived":
      unit.mana = deed.mana;
      unit.claim = null;
      Object.assign(units[deed.target], { x: deed.x, y: deed.y, health: deed.health, reserved: false });
      break;
  }
}
