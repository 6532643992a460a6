import type { Game } from "turnlog";
import { mctsBot, policyBot, train, withOptions } from "turnlog/bots";
import { alpacaEmblem, connectFour, harbour, lanterns, titanDefense } from "turnlog/games";
import { type Contender, duel, ownBot, timed } from "../duel.ts";
import { type Measurement, rounded } from "../measure.ts";

// Each trains for a number of games, so that only the time depends on the machine.
async function trained(game: Game, games: number): Promise<Contender> {
  const [{ policy }, seconds] = await timed(() => train(game, { games, seed: "1" }));
  return { name: `\`train --games ${games}\` (${rounded(seconds)} s)`, bot: policyBot(game, policy) };
}

export async function measure(): Promise<Measurement[]> {
  const search = { name: "`mcts:iterations=1000`", bot: withOptions(mctsBot, { iterations: 1000 }) };
  return [
    await duel(harbour, await trained(harbour, 10_000), ownBot(harbour, "money"), 400),
    await duel(titanDefense, await trained(titanDefense, 10_000), ownBot(titanDefense, "scripted"), 200),
    await duel(connectFour, await trained(connectFour, 60_000), search, 100),
    await duel(alpacaEmblem, await trained(alpacaEmblem, 2000), ownBot(alpacaEmblem, "scripted"), 60),
    await duel(lanterns, await trained(lanterns, 1900), ownBot(lanterns, "scripted"), 60),
  ];
}
