// A thread of an arena's pool.

import { BroadcastChannel, threadId } from "node:worker_threads";
import { workerData } from "piscina";
import { pack } from "../thrown.ts";
import { BatchPlayer, type Task } from "./batch-player.ts";
import type { Notice, TaskReply } from "./threads.ts";

const player = new BatchPlayer();

const notices = new BroadcastChannel(workerData);
notices.onmessage = async (event): Promise<void> => {
  if (!("data" in event) || event.data !== "close") return;
  await player.close();
  notices.postMessage({ threadId, isOpen: false } satisfies Notice);
};
notices.postMessage({ threadId, isOpen: true } satisfies Notice);

export default function playTask(task: Task): Promise<TaskReply> {
  return player.play(task).catch((error) => ({ thrown: pack(error) }));
}
