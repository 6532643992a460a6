import { startSimulation } from "turnlog";
import { given } from "turnlog/check";
import { titanDefense } from "turnlog/games";

export const endTurn = { type: "endTurn" };
export const build = (kind, x, y) => ({ type: "buildTower", kind, x, y });
export const upgrade = (x, y) => ({ type: "upgradeTower", x, y });

export const tower = (kind, x, y, level = 1) => ({ kind, x, y, level });
export const titan = (x, y, hp = 100, rest = {}) => ({ x, y, hp, maxHp: 100, damage: 10, reward: 15, ...rest });

/** A board on which no titan will spawn. */
export const staged = (setup) => given(titanDefense, { waiting: 0, ...setup });

/** Plays a whole game, asking `choose` for each command. */
export function playOut(choose, seed, setup) {
  const game = startSimulation(titanDefense, { seed: String(seed), setup });
  while (!game.outcome) game.apply(0, choose({ view: game.state }));
  return game.outcome;
}
