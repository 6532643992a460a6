import type { Command } from "./commands.ts";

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
