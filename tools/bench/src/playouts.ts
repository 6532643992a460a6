import { type Game, type Match, startMatch, startSimulation } from "turnlog";
import { anyOf, type Work } from "./measure.ts";

/** A random game through a `Simulation`. Returns the number of steps. */
export function simulationPlayout(game: Game, setup?: unknown): number {
  const simulation = startSimulation(game, { setup });
  let steps = 0;
  for (; !simulation.outcome; steps++) {
    const player = simulation.active[0];
    simulation.apply(player, anyOf(simulation.legal(player)));
  }
  return steps;
}

/** A random game through a `Match`. Returns the number of steps. */
export function matchPlayout(game: Game, setup?: unknown): number {
  const match = startMatch(game, { seed: String(Math.random()), setup });
  while (!match.outcome) playAny(match);
  return match.stepCount;
}

/** As `matchPlayout`, but the state is read after every step, as by a screen. */
export function watchedPlayout(game: Game, setup?: unknown): number {
  const match = startMatch(game, { seed: String(Math.random()), setup });
  while (match.state && !match.outcome) playAny(match);
  return match.stepCount;
}

export function playAny(match: Match): void {
  const player = match.active[0];
  match.play(player, anyOf(match.legal(player)));
}

/** Several runs as one batch, so that reading the clock costs nothing beside them. */
export function batch(runs: number, run: () => number): Work {
  return () => {
    let units = 0;
    for (let count = 0; count < runs; count++) units += run();
    return units;
  };
}
