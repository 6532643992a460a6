// Workers show that they are there with keys that expire. CLIENT LIST would also list those of other databases, and
// hosted servers often deny it.

import type { Redis } from "ioredis";
import { QUEUE } from "./job.ts";

/** The set of workers' names. It lies under BullMQ's prefix, so that one rule of access covers both. */
const WORKERS = `bull:${QUEUE}:workers`;
const BEAT_MS = 500;
const EXPIRY_MS = 5000;

/** Keeps a worker listed until the function that it returns is called. */
export function announce(redis: Redis, name: string): () => Promise<unknown> {
  const beat = (): void => {
    if (redis.status !== "ready") return;
    const commands = redis.pipeline().set(keyOf(name), "", "PX", EXPIRY_MS).sadd(WORKERS, name);
    // The next beat makes up for one that is lost.
    commands
      .pexpire(WORKERS, EXPIRY_MS)
      .exec()
      .catch(() => {});
  };
  const timer = setInterval(beat, BEAT_MS);
  beat();
  return () => {
    clearInterval(timer);
    return redis.del(keyOf(name));
  };
}

/** The names of the workers that can take this database's jobs. */
export async function listWorkers(redis: Redis): Promise<string[]> {
  const names = await redis.smembers(WORKERS);
  const beats = names.length > 0 ? await redis.mget(names.map(keyOf)) : [];
  const gone = names.filter((_, index) => beats[index] === null);
  if (gone.length > 0) await redis.srem(WORKERS, gone);
  return names.filter((name) => !gone.includes(name));
}

function keyOf(name: string): string {
  return `${WORKERS}:${name}`;
}
