import { type Game, startSimulation } from "turnlog";
import { connectFour, harbour, hearts } from "turnlog/games";
import { kitPig } from "../kit-pig.ts";
import { anyOf, faster, type Measurement, race, type Work } from "../measure.ts";
import { endlessPig } from "../pig.ts";
import { batch, simulationPlayout } from "../playouts.ts";

/** Steps of one endless match, so that starting and seeding, which cost both alike, hide nothing. */
function stepsOf(game: Game): Work {
  const simulation = startSimulation(game);
  return batch(20_000, () => {
    const player = simulation.active[0];
    simulation.apply(player, anyOf(simulation.legal(player)));
    return 1;
  });
}

export async function measure(): Promise<Measurement[]> {
  const pig = await race({ kit: stepsOf(kitPig), byHand: stepsOf(endlessPig) });
  const cards = await race({
    hearts: batch(5, () => simulationPlayout(hearts)),
    harbour: batch(20, () => simulationPlayout(harbour)),
    connectFour: batch(2000, () => simulationPlayout(connectFour)),
  });
  return [
    faster("Pig on the kit, random steps (target: 0.4×)", "steps", pig.kit, "on `defineGame`", pig.byHand),
    faster("Hearts, random playouts (target: 0.02×)", "steps", cards.hearts, "Connect Four", cards.connectFour),
    faster("Harbour, random playouts", "steps", cards.harbour, "Connect Four", cards.connectFour),
  ];
}
