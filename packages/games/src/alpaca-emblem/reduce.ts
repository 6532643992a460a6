import type { Event, EventOf } from "./schemas.ts";
import type { State, Unit } from "./state.ts";

export function reduce(state: State, event: Event): undefined {
  const { units } = state;
  switch (event.type) {
    case "unitPlaced":
      units.push(placedUnit(event));
      break;
    case "itemGranted":
      units[event.unit].items.push(event.item);
      state.grants = event.grants;
      break;
    case "unitMoved":
      units[event.unit].x = event.x;
      units[event.unit].y = event.y;
      units[event.unit].moved = true;
      break;
    case "itemEquipped":
      units[event.unit].equipped = event.item;
      break;
    case "itemTraded":
      units[event.target].items.push(...units[event.unit].items.splice(event.item, 1));
      units[event.unit].equipped = event.equipped;
      break;
    case "unitDamaged":
      units[event.unit].hp = event.hp;
      break;
    case "unitHealed":
      units[event.unit].hp = event.hp;
      units[event.by].acted = true;
      break;
    case "unitDied":
      units[event.unit].alive = false;
      break;
    case "combatEnded":
      units[event.attacker].acted = true;
      break;
    case "playerDefeated":
      state.remaining = state.remaining.filter((player) => player !== event.player);
      for (const unit of units) if (unit.owner === event.player) unit.alive = false;
      break;
    case "roundBegan":
      state.round = event.round;
      state.order = event.order;
      break;
    case "turnPassed":
      state.turnOwner = event.to;
      state.grants = 0;
      for (const unit of units) {
        unit.moved = false;
        unit.acted = false;
      }
      break;
    case "matchEnded":
      state.winners = event.winners;
      break;
  }
}

function placedUnit({ unit: id, owner, kind, x, y, hp, movement, items, equipped }: EventOf<"unitPlaced">): Unit {
  return { id, owner, kind, x, y, hp, maxHp: hp, movement, alive: true, items, equipped, moved: false, acted: false };
}
