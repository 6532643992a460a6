import type { DeepReadonly } from "@turnlog/engine";
import type { Command } from "./commands.ts";
import type { Event, EventOf } from "./events.ts";
import { cellName, fullName, hpText, itemName, KIND_NAMES, presetName, SEATS, unitName } from "./names.ts";
import { isDeploying, type ReadonlyState } from "./state.ts";
import { armyOf, equippedItem } from "./units.ts";

const DEFEATS: Record<EventOf<"playerDefeated">["reason"], string> = {
  heroDied: "has lost a hero and is out",
  lastUnitDied: "has no units left and is out",
  resigned: "resigns",
};

const seatNames = (seats: readonly number[]): string[] => seats.map((seat) => SEATS[seat].name);

export function describe(event: DeepReadonly<Event>, state: ReadonlyState): string | undefined {
  const name = (id: number): string => fullName(state, state.units[id]);
  const carried = (id: number, item: number): string => itemName(state.units[id].items[item]);
  switch (event.type) {
    case "unitPlaced":
      return `${SEATS[event.owner].name} ${KIND_NAMES[event.kind]} takes the field at ${cellName(event)}.`;
    case "itemGranted":
      return `${name(event.unit)} is given the ${itemName(event.item)}.`;
    case "unitMoved":
      return `${name(event.unit)} moves from ${cellName(state.units[event.unit])} to ${cellName(event)}.`;
    case "itemEquipped":
      return `${name(event.unit)} equips the ${carried(event.unit, event.item)}.`;
    case "itemTraded":
      return `${name(event.unit)} gives the ${carried(event.unit, event.item)} to ${name(event.target)}.`;
    case "unitDamaged": {
      const verb = state.units[event.by].owner === state.turnOwner ? "hits" : "strikes back at";
      const blow = event.blow === "plain" ? "" : ` (${event.blow})`;
      return `${name(event.by)} ${verb} ${name(event.unit)} for ${hpText(event.amount)}${blow}: ${hpText(event.hp)} HP left.`;
    }
    case "unitHealed":
      return `${name(event.by)} heals ${name(event.unit)} by ${hpText(event.amount)}, to ${hpText(event.hp)} HP.`;
    case "unitDied":
      return `${name(event.unit)} falls.`;
    case "combatEnded":
      return undefined;
    case "playerDefeated":
      return `${SEATS[event.player].name} ${DEFEATS[event.reason]}.`;
    case "roundBegan":
      return `Round ${event.round} begins: ${seatNames(event.order).join(", then ")}.`;
    case "turnPassed":
      return `${SEATS[event.to].name} ${isDeploying(state) ? "deploys" : "to play"}.`;
    case "matchEnded": {
      const winners = seatNames(event.winners).join(" and ");
      if (event.reason === "lastPlayerLeft") return `${winners} holds the field and wins.`;
      const verb = event.winners.length === 1 ? "wins" : "share the win";
      return `The last round is over. ${winners} ${verb}, with most units (${armyOf(state, event.winners[0]).length}).`;
    }
  }
}

export function describeCommand(command: Command, state: ReadonlyState): string {
  const name = (id: number): string => unitName(state, state.units[id]);
  const carried = (id: number, item: number): string => itemName(state.units[id].items[item]);
  switch (command.type) {
    case "move":
      return `Move ${name(command.unit)} to ${cellName(command)}`;
    case "equip":
      return `Equip ${name(command.unit)} with the ${carried(command.unit, command.item)}`;
    case "trade":
      return `Give ${name(command.unit)}'s ${carried(command.unit, command.item)} to ${name(command.target)}`;
    case "useItemOn": {
      const verb = equippedItem(state.units[command.unit])?.kind === "staff" ? "Heal" : "Attack";
      return `${verb} ${fullName(state, state.units[command.target])} with ${name(command.unit)}`;
    }
    case "endTurn":
      return isDeploying(state) ? "End deployment" : "End turn";
    case "resign":
      return "Resign";
    case "placeUnit":
      return `Place ${command.armed ? "" : "unarmed "}${presetName(command.preset)} at ${cellName(command)}`;
    case "grantItem":
      return `Grant the ${itemName(command)} to ${name(command.unit)}`;
  }
}
