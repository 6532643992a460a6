import type { Outcome } from "@turnlog/engine";
import { isDestroyed, move, shoot } from "./plane.ts";
import { advanceBullets, advanceFallers, checkContacts, launchFallers } from "./sky.ts";
import type { Command, ReadonlyState, Turn } from "./state.ts";
import { CARTRIDGES } from "./tables.ts";
import { aimLaser, explodeBomb, fireBurstShots, strikeWithLaser, useAbility } from "./weapons.ts";

/** All eight, always: in real time a command that can do nothing must still spend its tick. */
export function legal(): Command[] {
  return [
    { type: "wait" },
    { type: "move", direction: "left" },
    { type: "move", direction: "right" },
    { type: "move", direction: "up" },
    { type: "move", direction: "down" },
    { type: "shoot" },
    { type: "switchAmmo" },
    { type: "useAbility" },
  ];
}

/** P4: a command that can do nothing is a wait, so none is refused. */
export function refuse(): undefined {
  return undefined;
}

/** Contacts are checked after each kind of thing has moved, so that nothing can pass through anything else. */
export function resolve(turn: Turn, command: Command): void {
  turn.emit({ type: "tickBegan", tick: turn.state.tick + 1 });
  obey(turn, command);
  if (!survivesContacts(turn)) return;
  fireBurstShots(turn);
  explodeBomb(turn);
  strikeWithLaser(turn);
  if (isDestroyed(turn.state)) return;
  advanceBullets(turn);
  if (!survivesContacts(turn)) return;
  advanceFallers(turn);
  if (!survivesContacts(turn)) return;
  launchFallers(turn);
  aimLaser(turn);
  if (survivesContacts(turn)) checkTickLimit(turn);
}

function survivesContacts(turn: Turn): boolean {
  checkContacts(turn);
  return !isDestroyed(turn.state);
}

function obey(turn: Turn, command: Command): void {
  switch (command.type) {
    case "move":
      move(turn, command.direction);
      break;
    case "shoot":
      shoot(turn);
      break;
    case "switchAmmo":
      turn.emit({ type: "ammoSwitched", cartridge: CARTRIDGES[turn.state.cartridge].next });
      break;
    case "useAbility":
      useAbility(turn);
      break;
  }
}

function checkTickLimit({ state, emit }: Turn): void {
  if (state.tick === state.tickLimit) emit({ type: "planeSurvived" });
}

export function outcome(state: ReadonlyState): Outcome | undefined {
  if (state.survived || isDestroyed(state)) return { winners: state.survived ? [0] : [], scores: [state.score] };
}
