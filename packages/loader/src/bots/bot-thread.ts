// The thread in which a module bot runs in an arena, or under a deadline.

import { parentPort, workerData } from "node:worker_threads";
import { answerMessages, type Message } from "@turnlog/bots/internal";
import type { Bot } from "@turnlog/engine";
import { loadGameFrom } from "../games.ts";
import { pack } from "../thrown.ts";
import { loadLocalBot } from "./load.ts";
import type { ThreadData, ThreadMessage } from "./thread-bot.ts";

const data: ThreadData = workerData;
const loading = loadGameFrom(data.game);
// A failure is reported in answer to `start`.
loading.catch(() => {});
let bot: Bot | undefined;
const answer = answerMessages(async ({ players }) => {
  const game = await loading;
  bot ??= await loadLocalBot(game, data.spec, players);
  return [game, bot];
});

// A thread's own streams need its event loop, so what a bot printed just before it hung would never arrive.
process.stdout.write = process.stderr.write = (chunk: string | Uint8Array): boolean => {
  post({ printed: Buffer.from(chunk).toString() });
  return true;
};

parentPort?.on("message", (message: Message) => {
  answer(message)
    .then((reply) => reply && post({ reply }))
    .catch((error) => post({ thrown: pack(error) }));
});

function post(message: ThreadMessage): void {
  parentPort?.postMessage(message);
}
