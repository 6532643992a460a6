import { type Random, SetupError, z } from "@turnlog/engine";
import { buildWalls } from "./board.ts";
import { deployArmies } from "./deployment.ts";
import { stageScenario, UnitPlan } from "./scenario.ts";
import { DEPLOYMENT_ROUND, type State } from "./state.ts";
import { LIMITS } from "./tables.ts";

export const Setup = z.strictObject({
  players: z.int().min(2).max(LIMITS.players).default(2),
  size: z.int().min(3).max(LIMITS.size).default(8).describe("The map is size × size cells"),
  rounds: z.int().min(1).max(LIMITS.rounds).nullable().default(20).describe("The round limit; null for none"),
  walls: z.enum(["random", "none"]).default("random"),
  deploy: z.enum(["auto", "manual"]).default("auto"),
  order: z.array(z.int().min(0)).max(LIMITS.players).optional().describe("The first round's order; by default random"),
  units: z.array(UnitPlan).max(LIMITS.units).optional().describe("A scenario, in place of deployment"),
});

/** The options of a match of Alpaca Emblem. All may be left out. */
export type Setup = z.input<typeof Setup>;

export function start(setup: z.output<typeof Setup>, random: Random): State {
  const { players, size, rounds } = setup;
  const seats = Array.from({ length: players }, (_, seat) => seat);
  const walls = buildWalls(size, setup.walls, random);
  const order = setup.order ?? random.shuffle(seats);
  if (order.length !== players || !seats.every((seat) => order.includes(seat))) {
    throw new SetupError(["order"], `it must list each of the seats 0–${players - 1} once`);
  }
  const manual = setup.deploy === "manual" && !setup.units;
  return {
    players,
    size,
    walls,
    rounds,
    round: manual ? DEPLOYMENT_ROUND : 1,
    order,
    turnOwner: manual ? seats[0] : order[0],
    remaining: seats,
    grants: 0,
    units: setup.units ? stageScenario(setup, setup.units) : manual ? [] : deployArmies(setup, random),
    winners: null,
  };
}
