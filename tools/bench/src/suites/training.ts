import type { Game } from "turnlog";
import { mctsBot, policyBot, randomBot, train, withOptions } from "turnlog/bots";
import { connectFour, harbour, titanDefense } from "turnlog/games";
import { type Contender, duel, ownBot, timed } from "../duel.ts";
import { type Measurement, rounded } from "../measure.ts";

// Each trains for a number of games, so that only the time depends on the machine.
async function trained(game: Game, games: number): Promise<Contender> {
  const [{ policy }, seconds] = await timed(() => train(game, { games, seed: "1" }));
  return { name: `\`train --games ${games}\` (${rounded(seconds)} s)`, bot: policyBot(game, policy) };
}

export async function measure(): Promise<Measurement[]> {
  const dropper = await trained(connectFour, 50_000);
  const search = { name: "`mcts:iterations=100`", bot: withOptions(mctsBot, { iterations: 100 }) };
  return [
    await duel(harbour, await trained(harbour, 10_000), ownBot(harbour, "money"), 400),
    await duel(titanDefense, await trained(titanDefense, 10_000), ownBot(titanDefense, "scripted"), 200),
    await duel(connectFour, dropper, { name: "`random`", bot: randomBot }, 400),
    await duel(connectFour, dropper, search, 100),
  ];
}
