import { ThreadPool } from "@turnlog/loader";
import type { PlayedBatch } from "./batch.ts";
import type { BatchTask } from "./batch-player.ts";

/** The threads that play matches. */
export type ArenaThreads = ThreadPool<BatchTask, PlayedBatch>;

/** Threads beyond `minThreads` start when there is work for them. */
export function startArenaThreads(minThreads: number, maxThreads: number): Promise<ArenaThreads> {
  return ThreadPool.start(new URL("./arena-thread.js", import.meta.url), minThreads, maxThreads);
}
