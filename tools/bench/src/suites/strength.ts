import { mctsBot, plannerBot, randomBot, rolloutBot } from "turnlog/bots";
import { alpacaEmblem, connectFour, harbour, ticTacToe } from "turnlog/games";
import { duel, ownBot } from "../duel.ts";
import type { Measurement } from "../measure.ts";
import { perfectBot } from "../rivals/perfect-play.ts";

export async function measure(): Promise<Measurement[]> {
  const [money, scripted] = [ownBot(harbour, "money"), ownBot(alpacaEmblem, "scripted")];
  return [
    await duel(ticTacToe, { name: "`mcts`", bot: mctsBot }, { name: "perfect play", bot: perfectBot }, 1000),
    await duel(connectFour, { name: "`mcts`", bot: mctsBot }, { name: "`random`", bot: randomBot }, 100),
    await duel(harbour, { name: "`rollout:base=money`", bot: rolloutBot(money.bot) }, money, 20),
    await duel(alpacaEmblem, { name: "`planner:base=scripted`", bot: plannerBot(scripted.bot) }, scripted, 30),
  ];
}
