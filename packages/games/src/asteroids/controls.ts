import type { Action, Controls } from "@turnlog/engine";
import type { Command } from "./commands.ts";
import type { State } from "./state.ts";
import { ARMOURS, DIRECTIONS, TICK_MS } from "./tables.ts";

export const controls: Controls<State, Command> = {
  prompt: ({ view }) => ({
    actions: [
      ...DIRECTIONS.map(
        (direction): Action<Command> => ({ key: direction, label: "move", command: { type: "move", direction } }),
      ),
      { key: "space", label: "shoot", command: { type: "shoot" } },
      { key: "q", label: "switch ammo", command: { type: "switchAmmo" } },
      { key: "r", label: ARMOURS[view.armour].ability, command: { type: "useAbility" } },
    ],
  }),
  clock: { ms: TICK_MS, command: { type: "wait" }, realTime: true },
};
