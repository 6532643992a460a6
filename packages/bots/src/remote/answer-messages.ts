import { whyNotPlain } from "@turnlog/base";
import type { Bot, Game } from "@turnlog/engine";
import { type LocalPlayer, startLocally } from "../play/local-player.ts";
import type { RemoteTurn, TurnListener } from "../play/player.ts";
import type { Message, StartMessage } from "./protocol.ts";

/** The bot's own end of a channel: gives the reply to each message that needs one. */
export function answerMessages(
  load: (start: StartMessage) => Promise<readonly [Game, Bot]>,
): (message: Message) => Promise<object | undefined> {
  let player: LocalPlayer | undefined;
  return async (message) => {
    if (message.type === "turn") return { id: message.id, ...(await plainAnswer(player, message)) };
    if (message.type !== "start") return undefined;
    const [game, bot] = await load(message);
    player = startLocally(bot, { ...message, game });
    return { ready: true };
  };
}

/** A bot's command and note, fit to send to another thread or process. */
async function plainAnswer(
  player: LocalPlayer | undefined,
  turn: RemoteTurn,
): Promise<{ command: unknown; note: unknown }> {
  const listener: TurnListener = {};
  const command = await player?.choose(turn, listener);
  const notPlain = whyNotPlain(command, "its command");
  if (notPlain) throw new Error(`It sent something that is not plain JSON: ${notPlain}.`);
  return { command, note: listener.note };
}
