import type { Span } from "turnlog";
import type { Armour, Cartridge, Faller } from "./state.ts";

export const PLANE_LOOKS: Record<Armour, Span> = {
  standard: { text: "A", color: "cyan", bold: true },
  gunner: { text: "Y", color: "magenta", bold: true },
  heavy: { text: "W", color: "green", bold: true },
};

export const BULLET_LOOKS: Record<Cartridge, Span> = {
  small: { text: "'", color: "yellow" },
  large: { text: "|", color: "yellow" },
  medium: { text: ":", color: "yellow" },
};

export const FALLER_LOOKS: Record<Faller["kind"], Span> = {
  smallAsteroid: { text: "o", color: "orange" },
  mediumAsteroid: { text: "O", color: "orange" },
  largeAsteroid: { text: "@", color: "orange" },
  repair: { text: "+", color: "green" },
  smallAmmo: { text: "s", color: "yellow" },
  largeAmmo: { text: "l", color: "yellow" },
  mediumAmmo: { text: "m", color: "yellow" },
  standardCrate: { text: "S", color: PLANE_LOOKS.standard.color },
  gunnerCrate: { text: "G", color: PLANE_LOOKS.gunner.color },
  heavyCrate: { text: "H", color: PLANE_LOOKS.heavy.color },
};

export const WARNING_LOOK: Span = { text: "!", color: "red" };
export const BEAM_LOOK: Span = { text: "#", color: "red", bold: true };
export const EXPLOSION_LOOK: Span = { text: "*", color: "white", bold: true };
export const WRECK_LOOK: Span = { text: "X", color: "red", bold: true };
