import { defineGame, startMatch, startSimulation, z } from "turnlog";
import { costs, type Measurement, race } from "../measure.ts";
import { batch } from "../playouts.ts";

const UNITS = 10_000;
/** A match takes a snapshot every 64 steps, so a batch takes in one such step. */
const STEPS = 64;
const POKE = { type: "poke" } as const;

const crowd = defineGame({
  name: "crowd",
  rulesVersion: 1,
  schemas: {
    setup: z.strictObject({}),
    command: z.strictObject({ type: z.literal("poke") }),
    event: z.object({ type: z.literal("poked"), id: z.int() }),
  },
  players: () => 1,
  start: () => ({ units: Array.from({ length: UNITS }, (_, id) => ({ id, pokes: 0 })) }),
  active: () => [0],
  legal: () => [POKE],
  refuse: () => undefined,
  resolve: ({ random, emit }) => emit({ type: "poked", id: random.int(0, UNITS - 1) }),
  reduce({ units }, { id }) {
    const unit = units.find((other) => other.id === id);
    if (unit) unit.pokes++;
  },
  outcome: () => undefined,
});

export async function measure(): Promise<Measurement[]> {
  const [match, simulation] = [startMatch(crowd), startSimulation(crowd)];
  const rates = await race(
    {
      match: batch(STEPS, () => Number(match.play(0, POKE).ok)),
      simulation: batch(STEPS, () => {
        simulation.apply(0, POKE);
        return 1;
      }),
    },
    { rounds: 3 },
  );
  return [
    costs("A `Match` step whose `reduce` searches a list of 10,000", rates.match, "a `Simulation`", rates.simulation),
  ];
}
