import { type Game, type Random, type RuleSite, type Simulation, startSimulation, type Tagged } from "@turnlog/engine";
import { blameRules, nextToAct } from "@turnlog/engine/internal";
import { pickByType } from "../search/playout.ts";

const LIMITS = { games: 200, steps: 10_000, stepsAGame: 1000 };

/** The step that led to a position. */
export interface RandomStep {
  /** Counts from 1. */
  readonly step: number;
  readonly player: number;
  readonly command: Tagged;
  /** Only with `keepsEvents`, since they cost more than all else in a game with fog. */
  readonly events: readonly Tagged[];
}

/** Shows `visit` every position of some random matches, which are always the same for a game and a setup. */
export function playAtRandom(
  game: Game,
  setup: unknown,
  random: Random,
  visit: (position: Simulation, played: RandomStep | undefined) => void,
  keepsEvents = false,
): void {
  let site: RuleSite = { step: 0 };
  try {
    for (let index = 0, steps = 0; index < LIMITS.games && steps < LIMITS.steps; index++) {
      site = { step: 0 };
      const position = startSimulation(game, { setup, seed: `random play ${index}` });
      visit(position, undefined);
      for (let next = nextToAct(game, position, -1); next && site.step < LIMITS.stepsAGame; steps++) {
        const [{ player }, command] = [next, pickByType(next.legal, random)];
        site = { step: site.step + 1, player, command };
        let events: readonly Tagged[] = [];
        if (keepsEvents) events = position.play(player, command);
        else position.apply(player, command);
        visit(position, { step: site.step, player, command, events });
        next = nextToAct(game, position, player);
      }
    }
  } catch (error) {
    throw blameRules(game.name, site, error);
  }
}
