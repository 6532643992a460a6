import type { Line, Panel, Span } from "@turnlog/engine";
import { ticksUntilReady } from "./abilities.ts";
import { BULLET_LOOKS, FALLER_LOOKS, PLANE_LOOKS } from "./looks.ts";
import type { Faller, ReadonlyState } from "./state.ts";
import { ARMOUR_NAMES, ARMOURS, ASTEROID_KINDS, CARTRIDGE_NAMES, CARTRIDGES, MAX_LIFE } from "./tables.ts";

export function armourPanel(state: ReadonlyState): Panel {
  const lines = ARMOUR_NAMES.map((armour): Line => {
    const { life } = state.armours[armour];
    const wait = ticksUntilReady(state, armour);
    return [
      ...choice(armour === state.armour, PLANE_LOOKS[armour], armour, "standard".length),
      { value: life, max: MAX_LIFE, width: MAX_LIFE },
      ` ${life} ${ARMOURS[armour].ability} ${wait === 0 ? "ready" : wait}`,
    ];
  });
  return { title: "Armour", lines };
}

export function cartridgePanel(state: ReadonlyState): Panel {
  const lines = CARTRIDGE_NAMES.map((cartridge): Line => {
    const rounds = state.rounds[cartridge];
    return [
      ...choice(cartridge === state.cartridge, BULLET_LOOKS[cartridge], cartridge, "medium".length),
      { text: `${rounds}`.padStart(2), color: rounds === 0 ? "red" : "white" },
      { text: ` rounds, damage ${CARTRIDGES[cartridge].damage}`, dim: true },
    ];
  });
  return { title: "Cartridges", lines };
}

function choice(isChosen: boolean, look: Span, name: string, width: number): (string | Span)[] {
  return [isChosen ? ">" : " ", look, { text: ` ${name.padEnd(width)} `, bold: isChosen }];
}

function key(kinds: readonly Faller["kind"][], meaning: string): (string | Span)[] {
  return [...kinds.map((kind) => FALLER_LOOKS[kind]), ` ${meaning}  `];
}

export const KEY: Panel = {
  title: "Key",
  terminalOnly: true,
  lines: [
    [...key(ASTEROID_KINDS, "asteroids"), ...key(["repair"], "repair")],
    [
      ...key(["smallAmmo", "largeAmmo", "mediumAmmo"], "rounds"),
      ...key(["standardCrate", "gunnerCrate", "heavyCrate"], "armour"),
    ],
  ],
};
