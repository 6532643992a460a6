import { explodeBomb, fireBurstShots, useAbility } from "./abilities.ts";
import type { Command } from "./commands.ts";
import { checkContacts } from "./contacts.ts";
import { aimLaser, strikeWithLaser } from "./laser.ts";
import { advanceBullets, advanceFallers, launchFallers } from "./motion.ts";
import { isDestroyed, move, shoot } from "./plane.ts";
import type { Turn } from "./state.ts";
import { CARTRIDGES } from "./tables.ts";

/** Contacts are checked after each kind of thing has moved, so that nothing can pass through anything else. */
const TICK_ORDER: readonly ((turn: Turn, command: Command) => void)[] = [
  obey,
  checkContacts,
  fireBurstShots,
  explodeBomb,
  strikeWithLaser,
  advanceBullets,
  checkContacts,
  advanceFallers,
  checkContacts,
  launchFallers,
  aimLaser,
  checkContacts,
  checkTickLimit,
];

export function resolve(turn: Turn, command: Command): void {
  turn.emit({ type: "tickBegan", tick: turn.state.tick + 1 });
  for (const step of TICK_ORDER) {
    step(turn, command);
    if (isDestroyed(turn.state)) return;
  }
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
