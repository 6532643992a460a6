import type { Refusal } from "@turnlog/engine";
import { addUses, refuseUse, useItem } from "./combat.ts";
import { deployments, place, refusePlacement } from "./deployment.ts";
import type { Command, Turn } from "./schemas.ts";
import { isDeploying, type ReadonlyState } from "./state.ts";
import { SPARE_ITEMS } from "./tables.ts";
import { defeat, passTurn } from "./turns.ts";
import {
  addEquips,
  addMoves,
  addTrades,
  armyOf,
  fullName,
  hasHero,
  refuseAbsent,
  refuseEquip,
  refuseItem,
  refuseLoad,
  refuseMove,
  refuseTrade,
  SEATS,
  standardItem,
  trade,
} from "./units.ts";

export function refuse(state: ReadonlyState, command: Command, player: number): Refusal | undefined {
  if (command.type === "resign") {
    if (state.remaining.includes(player)) return undefined;
    return { code: "already-out", message: `${SEATS[player].name} is already out.` };
  }
  if (command.type === "endTurn") {
    if (!isDeploying(state) || hasHero(armyOf(state, player))) return undefined;
    return { code: "no-hero", message: "Place a hero before you end your deployment." };
  }
  const deploys = command.type === "placeUnit" || command.type === "grantItem";
  if (deploys && !isDeploying(state)) {
    return { code: "deployment-over", message: "The battle has begun: nothing more is deployed." };
  }
  if (!deploys && isDeploying(state)) {
    return { code: "still-deploying", message: "Units wait until every army is deployed." };
  }
  if (command.type === "placeUnit") return refusePlacement(state, command, player);

  const absent = refuseAbsent(state, command.unit, "unit");
  if (absent) return absent;
  const unit = state.units[command.unit];
  if (unit.owner !== player) {
    return { code: "not-your-unit", message: `${fullName(state, unit)} is not yours to command.` };
  }
  switch (command.type) {
    case "move":
      return refuseMove(state, unit, command);
    case "equip":
      return refuseItem(state, unit, command.item) ?? refuseEquip(state, unit, command.item);
    case "trade":
      return (
        refuseItem(state, unit, command.item) ??
        refuseAbsent(state, command.target, "target") ??
        refuseTrade(state, unit, state.units[command.target])
      );
    case "useItemOn":
      return refuseAbsent(state, command.target, "target") ?? refuseUse(state, unit, state.units[command.target]);
    case "grantItem":
      if (state.grants >= SPARE_ITEMS) {
        return { code: "no-grants-left", message: `You have granted all ${SPARE_ITEMS} of your items.` };
      }
      return refuseLoad(state, unit);
  }
}

// Search calls this at every step, so each rule adds to one list rather than making its own.
export function legal(state: ReadonlyState, player: number): Command[] {
  if (isDeploying(state)) return deployments(state, player);
  const commands: Command[] = [];
  const army = armyOf(state, player);
  for (const unit of army) {
    if (!unit.acted) addUses(commands, state, unit);
    if (!unit.moved) addMoves(commands, state, unit);
    addEquips(commands, unit);
    addTrades(commands, state, unit, army);
  }
  commands.push({ type: "endTurn" });
  return commands;
}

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
