import { startSimulation } from "turnlog";
import { given } from "turnlog/check";
import { asteroids } from "turnlog/games";

export const wait = { type: "wait" };
export const shoot = { type: "shoot" };
export const switchAmmo = { type: "switchAmmo" };
export const useAbility = { type: "useAbility" };
export const move = (direction) => ({ type: "move", direction });

/** A game whose first state has some parts replaced. Its plane is at (10, 12), and it has no laser unless asked. */
export function staged({ fallers = [], bullets = [], life = undefined, ...parts }, setup = {}, seed = "given") {
  const start = (parsed, random) => {
    const state = { ...asteroids.start(parsed, random), ...parts };
    state.fallers = fallers.map((each) => ({ id: ++state.lastId, ...each }));
    state.bullets = bullets.map((each) => ({ id: ++state.lastId, ...each }));
    if (life) state.armours[state.armour].life = life;
    return state;
  };
  return given({ ...asteroids, start }, { laser: false, ...setup }, { seed });
}

export const faller = (kind, x, y, life = 1, launchedAt = 0) => ({ kind, x, y, life, launchedAt });
export const bullet = (cartridge, x, y, firedAt = 0) => ({ cartridge, x, y, firedAt });

/** Waits until a tick has been played. */
export function waitUntil(game, tick) {
  while (game.state.tick < tick) game.when(wait);
  return game;
}

/** Every event of a type so far, each with its tick. */
export const eventsOf = (game, type) =>
  game.match.steps.flatMap(({ events }) =>
    events.filter((event) => event.type === type).map((event) => ({ ...event, tick: events[0].tick })),
  );

export const ticksOf = (game, type) => eventsOf(game, type).map(({ tick }) => tick);

/** Plays a game of 600 ticks, asking `choose` for each command. */
export function playOut(choose, seed) {
  const game = startSimulation(asteroids, { seed: String(seed), setup: { ticks: 600 } });
  while (!game.outcome) game.apply(0, choose({ view: game.state, legal: game.legal(0) }));
  return game.outcome;
}
