// A thread of `inPool`.

import { pack, type Thrown } from "./thrown.ts";

/** A task, and the URL of the module whose default export does it. */
export interface PoolTask<Task> {
  readonly module: string;
  readonly task: Task;
}

export type PoolReply<Result> = { readonly result: Result } | { readonly thrown: Thrown };

export default async function runTask({ module, task }: PoolTask<unknown>): Promise<PoolReply<unknown>> {
  try {
    const { default: run } = await import(module);
    return { result: await run(task) };
  } catch (error) {
    return { thrown: pack(error) };
  }
}
