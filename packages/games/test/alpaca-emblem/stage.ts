import { given } from "turnlog/check";
import { alpacaEmblem } from "turnlog/games";

export const blue = (preset, x, y, more = {}) => ({ owner: 0, preset, x, y, ...more });
export const red = (preset, x, y, more = {}) => ({ owner: 1, preset, x, y, ...more });
export const green = (preset, x, y, more = {}) => ({ owner: 2, preset, x, y, ...more });

/** A scenario on an open map, with the seats in order. */
export function stage(units, setup = {}) {
  const order = [...new Set(units.map((unit) => unit.owner))].sort();
  return given(alpacaEmblem, { walls: "none", players: order.length, order, units, ...setup });
}

/** With the default seed a wall stands between (x, y) and (x + 1, y), and the way round it is 3 long. */
export function walledCell() {
  const { walls } = stage([blue("hero", 0, 0), red("hero", 7, 0)], { walls: "random" }).state;
  return { x: walls[1].indexOf("|"), y: 1 };
}

export const move = (unit, x, y) => ({ type: "move", unit, x, y });
export const equip = (unit, item) => ({ type: "equip", unit, item });
export const trade = (unit, item, target) => ({ type: "trade", unit, item, target });
export const use = (unit, target) => ({ type: "useItemOn", unit, target });
export const place = (preset, x, y, armed = true) => ({ type: "placeUnit", preset, armed, x, y });
export const grant = (unit, kind) => ({ type: "grantItem", unit, kind });
export const endTurn = { type: "endTurn" };
export const resign = { type: "resign" };
