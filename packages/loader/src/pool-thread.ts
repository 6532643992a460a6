// A thread of a `ThreadPool`.

import { BroadcastChannel, threadId } from "node:worker_threads";
import { workerData } from "piscina";
import { pack, type Thrown } from "./thrown.ts";

/** What a pool's threads are started with. */
export interface PoolData {
  /** The URL of the module whose default export does a task. It may also export `close`. */
  readonly module: string;
  /** The name of the channel on which the pool says "close". */
  readonly channel: string;
}

export type PoolReply<Result> = { readonly result: Result } | { readonly thrown: Thrown };

/** A thread's word that it has started and may have things to close, or has closed them. */
export interface Notice {
  readonly threadId: number;
  readonly isOpen: boolean;
}

const { module, channel }: PoolData = workerData;
const job: { default(task: unknown): unknown; close?(): Promise<void> } = await import(module);

const notices = new BroadcastChannel(channel);
notices.onmessage = async (event): Promise<void> => {
  if (!("data" in event) || event.data !== "close") return;
  await job.close?.();
  notices.postMessage({ threadId, isOpen: false } satisfies Notice);
};
notices.postMessage({ threadId, isOpen: job.close !== undefined } satisfies Notice);

export default async function runTask(task: unknown): Promise<PoolReply<unknown>> {
  try {
    return { result: await job.default(task) };
  } catch (error) {
    return { thrown: pack(error) };
  }
}
