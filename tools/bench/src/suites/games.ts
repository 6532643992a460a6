import type { Game } from "turnlog";
import { alpacaEmblem, asteroids, squadBattle, titanDefense } from "turnlog/games";
import { type Measurement, perSecond, race } from "../measure.ts";
import { matchPlayout, simulationPlayout } from "../playouts.ts";

export const GAMES: readonly (readonly [label: string, game: Game, setup?: unknown])[] = [
  ["Alpaca Emblem", alpacaEmblem],
  ["Alpaca Emblem, 64×64", alpacaEmblem, { size: 64 }],
  ["Titan Defense", titanDefense],
  ["Squad Battle", squadBattle],
  ["Asteroids", asteroids],
];

export async function measure(): Promise<Measurement[]> {
  const rows: Measurement[] = [];
  for (const [label, game, setup] of GAMES) {
    let [steps, playouts] = [0, 0];
    const simulation = (): number => {
      const length = simulationPlayout(game, setup);
      steps += length;
      playouts++;
      return length;
    };
    const rates = await race({ simulation, match: () => matchPlayout(game, setup) }, { rounds: 3 });
    rows.push({
      work: `${label}: random playouts, \`Simulation\``,
      ours: `${perSecond(rates.simulation, "steps")}, ${perSecond((rates.simulation * playouts) / steps, "playouts")}`,
      beside: `\`Match\`, ${perSecond(rates.match, "steps")}`,
    });
  }
  return rows;
}
