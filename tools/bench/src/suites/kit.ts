import { type Game, startSimulation } from "turnlog";
import { harbour, hearts } from "turnlog/games";
import { kitPig } from "../kit-pig.ts";
import { anyOf, faster, type Measurement, perSecond, race, type Work } from "../measure.ts";
import { endlessPig } from "../pig.ts";
import { batch, simulationPlayout } from "../playouts.ts";
import { searches, THROUGH_A_MATCH } from "../searches.ts";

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
  const rows = [faster("Pig on the kit, random steps", "steps", pig.kit, "on `defineGame`", pig.byHand)];
  for (const game of [hearts, harbour]) {
    const { playouts, search } = await race({
      playouts: batch(5, () => simulationPlayout(game)),
      search: searches(game, THROUGH_A_MATCH),
    });
    rows.push({ work: `\`${game.name}\`: random playouts`, ours: perSecond(playouts, "steps") });
    rows.push({ work: `\`${game.name}\`: \`mcts\``, ours: perSecond(search, "iterations") });
  }
  return rows;
}
