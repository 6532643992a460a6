// The thread in which a module bot runs in an arena, or under a deadline.

import { parentPort, workerData } from "node:worker_threads";
import type { Bot } from "turnlog";
import { type LocalPlayer, type Message, startLocally, type TurnListener } from "#bots";
import { whyNotPlain } from "#engine";
import { loadGameFrom } from "../games.ts";
import { pack } from "../thrown.ts";
import { loadLocalBot } from "./load.ts";
import type { ThreadData, ThreadMessage } from "./thread-bot.ts";

const data: ThreadData = workerData;
const loading = loadGameFrom(data.game);
// A failure is reported in answer to `start`.
loading.catch(() => {});
let bot: Bot | undefined;
let player: LocalPlayer | undefined;

// A thread's own streams need its event loop, so what a bot printed just before it hung would never arrive.
process.stdout.write = process.stderr.write = (chunk: string | Uint8Array): boolean => {
  post({ printed: Buffer.from(chunk).toString() });
  return true;
};

parentPort?.on("message", (message: Message) => {
  answer(message).catch((error) => post({ thrown: pack(error) }));
});

async function answer(message: Message): Promise<void> {
  if (message.type === "start") {
    const game = await loading;
    bot ??= await loadLocalBot(game, data.spec, message.players);
    player = startLocally(bot, { ...message, game });
    post({ reply: { ready: true } });
  } else if (message.type === "turn") {
    const listener: TurnListener = {};
    const command = await player?.choose(message, listener);
    const notPlain = whyNotPlain(command, "its command");
    if (notPlain) throw new Error(`It sent something that is not plain JSON: ${notPlain}.`);
    post({ reply: { id: message.id, command, note: listener.note } });
  }
}

function post(message: ThreadMessage): void {
  parentPort?.postMessage(message);
}
