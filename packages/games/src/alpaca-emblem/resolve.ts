import { fight, healingOf } from "./combat.ts";
import type { Command, CommandOf } from "./commands.ts";
import type { Turn } from "./events.ts";
import { defeat, passTurn } from "./turns.ts";
import { createUnit, equippedItem, standardItem, standardItems } from "./units.ts";

export function resolve(turn: Turn, command: Command): void {
  const { state, player, emit } = turn;
  switch (command.type) {
    case "move": {
      const { x: fromX, y: fromY } = state.units[command.unit];
      emit({ type: "unitMoved", unit: command.unit, x: command.x, y: command.y, fromX, fromY });
      break;
    }
    case "equip":
      emit({ type: "itemEquipped", unit: command.unit, item: command.item });
      break;
    case "trade":
      trade(turn, command);
      break;
    case "useItemOn":
      useItem(turn, command);
      break;
    case "endTurn":
      passTurn(turn);
      break;
    case "resign":
      defeat(turn, player, "resigned");
      break;
    case "placeUnit":
      place(turn, command);
      break;
    case "grantItem":
      emit({ type: "itemGranted", unit: command.unit, item: standardItem(command.kind), grants: state.grants + 1 });
      break;
  }
}

/** A13: the giver's later items move up its list, and the equipped index follows its item. */
function trade({ state, emit }: Turn, { unit, item, target }: CommandOf<"trade">): void {
  const held = state.units[unit].equipped;
  const equipped = held === null || held === item ? null : held > item ? held - 1 : held;
  emit({ type: "itemTraded", unit, item, target, equipped });
}

/** A14: a staff heals, and anything else attacks. */
function useItem(turn: Turn, command: CommandOf<"useItemOn">): void {
  const unit = turn.state.units[command.unit];
  const target = turn.state.units[command.target];
  const item = equippedItem(unit);
  if (item?.kind === "staff") turn.emit(healingOf(unit, item, target));
  else if (item) fight(turn, unit, item, target);
}

/** A7: puts a unit on the map, with the items of its preset. */
function place({ state, player, emit }: Turn, command: CommandOf<"placeUnit">): void {
  const items = command.armed ? standardItems(command.preset) : [];
  const { id, kind, x, y, hp, movement, equipped } = createUnit(
    state.units.length,
    player,
    command.preset,
    command,
    items,
  );
  emit({ type: "unitPlaced", unit: id, owner: player, kind, x, y, hp, movement, items, equipped });
}
