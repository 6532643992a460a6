// Arenas on many threads or machines, as `#arena`.

export { recordFile } from "./record-folder.ts";
export { workQueue } from "./redis/queue-worker.ts";
export { type ArenaOutcome, type ArenaRequest, executeArena } from "./run.ts";
