import { once } from "node:events";
import { existsSync } from "node:fs";
import { counted, InputError, messageOf, waitAtMost } from "@turnlog/base";
import { innermostSpec, parseSpec } from "@turnlog/bots/internal";
import { builtInGames } from "@turnlog/games";
import { ALL_CORES, isModulePath, pack } from "@turnlog/loader";
import { startArenaThreads } from "../threads.ts";
import { type Allowlist, admit } from "./allowlist.ts";
import { connect } from "./connection.ts";
import { type JobReply, nameWorker, QUEUE } from "./job.ts";
import { announce } from "./presence.ts";

/** A batch whose worker has been silent for `lockDuration` goes to another, unless it has outlived too many. */
const RECOVERY = { lockDuration: 5000, stalledInterval: 1000, maxStalledCount: 10, runRetryDelay: 500 };
const CLOSING_MS = 1000;

export interface WorkerSettings extends Allowlist {
  readonly url: string;
  readonly workers?: number;
}

/** Plays batches from the queue until `signal` is aborted. Those that it leaves half played go to other workers. */
export async function workQueue(
  settings: WorkerSettings,
  signal: AbortSignal,
  log: (line: string) => void,
): Promise<void> {
  for (const spec of settings.bots) assertAtHand(spec);
  const allowlist = { games: [...settings.games, ...builtInGames], bots: settings.bots };
  const { bullmq, redis, settings: shared, place } = await connect(settings.url);
  const concurrency = settings.workers ?? ALL_CORES;
  const name = nameWorker(concurrency);
  const threads = await startArenaThreads(1, concurrency);
  let lastLine = "";
  const tell = (line: string): void => {
    if (line !== lastLine && !signal.aborted) log(line);
    lastLine = line;
  };

  const answer = async ({ data }: { readonly data: unknown }): Promise<JobReply> => {
    const task = await admit(allowlist, data).catch(messageOf);
    if (typeof task === "string") {
      tell(`Declined a job: ${task}`);
      return { declined: task, worker: name };
    }
    tell(`Playing ${task.plan.bots.join(", ")} with the seed ${task.plan.seed}.`);
    try {
      return await threads.run(task);
    } catch (error) {
      // A batch that this worker's end cut short must get no answer, so that it is played elsewhere.
      if (signal.aborted) return new Promise(() => {});
      tell(`Failed a job: ${messageOf(error)}`);
      return { thrown: pack(error) };
    }
  };

  const worker = new bullmq.Worker(QUEUE, answer, { ...shared, concurrency, ...RECOVERY });
  // What is lost with a connection or a lock is queued again.
  worker.on("error", () => {});
  redis.on("reconnecting", () => tell(`Lost Redis at ${place}; waiting for it.`));
  redis.on("ready", () => tell(`Redis at ${place} is back.`));
  await worker.waitUntilReady();
  const withdraw = announce(redis, name);
  tell(`Waiting for jobs at ${place}, with ${counted(concurrency, "thread")}.`);
  if (!signal.aborted) await once(signal, "abort");
  await Promise.all([waitAtMost(CLOSING_MS, Promise.all([withdraw(), worker.close(true)])), threads.close()]);
  redis.disconnect();
}

function assertAtHand(text: string): void {
  const spec = parseSpec(innermostSpec(undefined, text));
  if (spec.kind === "named" && isModulePath(spec.name) && !existsSync(spec.name)) {
    throw new InputError(`Cannot load the bot ${spec.name}: there is no such file.`);
  }
}
