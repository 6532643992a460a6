import type { SeatStyle } from "@turnlog/engine";
import type { Faller } from "./state.ts";

export const SEATS: readonly Required<SeatStyle>[] = [{ name: "Pilot", color: "cyan" }];

export const FALLER_NAMES: Record<Faller["kind"], string> = {
  smallAsteroid: "small asteroid",
  mediumAsteroid: "medium asteroid",
  largeAsteroid: "large asteroid",
  repair: "repair kit",
  smallAmmo: "box of small rounds",
  largeAmmo: "box of large rounds",
  mediumAmmo: "box of medium rounds",
  standardCrate: "standard crate",
  gunnerCrate: "gunner crate",
  heavyCrate: "heavy crate",
};

export function columnNames(columns: readonly number[]): string {
  return `${columns.length === 1 ? "column" : "columns"} ${columns.join(" and ")}`;
}
