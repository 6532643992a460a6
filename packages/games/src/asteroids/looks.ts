import type { Cell, LegendEntry, Span } from "@turnlog/engine";
import { FALLER_NAMES } from "./names.ts";
import type { Armour, Cartridge, Faller } from "./state.ts";
import { ARMOUR_NAMES, ARMOURS } from "./tables.ts";

export type Look = Span & Pick<Cell, "scale" | "badge" | "name">;

const BOLT = { path: "M12 0l3 6v14l-3 4-3-4V6z", size: 24 };
const BEAM = { path: "M7 0h10v24H7z", size: 24 };

export const PLANE_LOOKS: Record<Armour, Look> = {
  standard: { text: "A", color: "cyan", bold: true, picture: "spaceship", scale: 1.2 },
  gunner: { text: "Y", color: "magenta", bold: true, picture: "starfighter", scale: 1.2 },
  heavy: { text: "W", color: "green", bold: true, picture: "interceptor-ship", scale: 1.2 },
};

export const BULLET_LOOKS: Record<Cartridge, Look> = {
  small: { text: "'", color: "yellow", picture: BOLT, scale: 0.5, name: "A small bullet" },
  large: { text: "|", color: "yellow", picture: BOLT, scale: 1, name: "A large bullet" },
  medium: { text: ":", color: "yellow", picture: BOLT, scale: 0.75, name: "A medium bullet" },
};

export const FALLER_LOOKS: Record<Faller["kind"], Look> = {
  smallAsteroid: { text: "o", color: "orange", picture: "asteroid", scale: 0.7 },
  mediumAsteroid: { text: "O", color: "orange", picture: "asteroid", scale: 0.95 },
  largeAsteroid: { text: "@", color: "orange", picture: "asteroid", scale: 1.2 },
  repair: { text: "+", color: "green", picture: "first-aid-kit" },
  smallAmmo: { text: "s", color: "yellow", picture: "ammo-box", badge: "S" },
  largeAmmo: { text: "l", color: "yellow", picture: "ammo-box", badge: "L" },
  mediumAmmo: { text: "m", color: "yellow", picture: "ammo-box", badge: "M" },
  standardCrate: { text: "S", color: PLANE_LOOKS.standard.color, picture: "wooden-crate", badge: "S" },
  gunnerCrate: { text: "G", color: PLANE_LOOKS.gunner.color, picture: "wooden-crate", badge: "G" },
  heavyCrate: { text: "H", color: PLANE_LOOKS.heavy.color, picture: "wooden-crate", badge: "H" },
};

/** In a browser the marks of danger say it. */
export const WARNING_LOOK: Look = { text: "!", color: "red", terminalOnly: true };
export const BEAM_LOOK: Look = { text: "#", color: "red", bold: true, picture: BEAM, scale: 1.02, name: "The laser" };
export const EXPLOSION_LOOK: Look = {
  text: "*",
  color: "white",
  bold: true,
  picture: "spiky-explosion",
  scale: 1.3,
  name: "An explosion",
};
export const WRECK_LOOK: Look = { text: "X", color: "red", bold: true, picture: "spiky-explosion", scale: 1.6 };

export const LEGEND: readonly LegendEntry[] = [
  ...ARMOUR_NAMES.map((armour) => ({
    ...PLANE_LOOKS[armour],
    name: `Your plane in ${armour} armour, with a ${ARMOURS[armour].ability}`,
  })),
  { ...FALLER_LOOKS.largeAsteroid, name: "An asteroid: the larger, the tougher" },
  { ...FALLER_LOOKS.repair, name: `A ${FALLER_NAMES.repair}` },
  { ...FALLER_LOOKS.smallAmmo, name: "Small, medium or large rounds" },
  { ...FALLER_LOOKS.standardCrate, name: "Standard, gunner or heavy armour" },
];
