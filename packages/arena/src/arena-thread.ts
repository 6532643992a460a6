// What each thread of an arena runs.

import type { PlayedBatch } from "./batch.ts";
import { BatchPlayer, type BatchTask } from "./batch-player.ts";

const player = new BatchPlayer();

export default function playTask(task: BatchTask): Promise<PlayedBatch> {
  return player.play(task);
}

export function close(): Promise<void> {
  return player.close();
}
