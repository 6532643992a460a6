import { explodeBomb, fireBurstShots, useAbility } from "./abilities.ts";
import type { Command } from "./commands.ts";
import { checkContacts } from "./contacts.ts";
import { aimLaser, strikeWithLaser } from "./laser.ts";
import { advanceBullets, advanceFallers, launchFallers } from "./motion.ts";
import { isDestroyed, move, shoot } from "./plane.ts";
import type { Turn } from "./state.ts";
import { CARTRIDGES } from "./tables.ts";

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
