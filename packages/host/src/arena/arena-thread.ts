// A thread of an arena's pool. It keeps its bots from one batch to the next.

import { BroadcastChannel, threadId } from "node:worker_threads";
import { workerData } from "piscina";
import type { Seat } from "turnlog/bots";
import { formatRecord } from "turnlog/record";
import { fateOf, type Result, Tournament } from "#bots";
import { closeBots, loadBot } from "../bots/load.ts";
import { loadGameFrom } from "../games.ts";
import { pack } from "../thrown.ts";
import type { Entry, Plan, PlayedBatch } from "./batch.ts";
import type { Notice, Task, TaskReply } from "./threads.ts";

const closing = new AbortController();
let loaded: { readonly key: string; readonly tournament: Tournament; readonly bots: Seat[] } | undefined;

const notices = new BroadcastChannel(workerData);
notices.onmessage = async (event): Promise<void> => {
  if (!("data" in event) || event.data !== "close") return;
  closing.abort();
  await closeBots(loaded?.bots ?? []);
  notices.postMessage({ threadId, isOpen: false } satisfies Notice);
};
notices.postMessage({ threadId, isOpen: true } satisfies Notice);

export default function playTask(task: Task): Promise<TaskReply> {
  return playBatch(task).catch((error) => ({ thrown: pack(error) }));
}

async function playBatch(task: Task): Promise<PlayedBatch> {
  const { tournament, bots } = await load(task);
  const began = performance.now();
  const entries: Entry[] = [];
  for (let index = task.from; index < task.to; index++) {
    const { result, match, ending, error } = await tournament.play(index, bots, closing.signal);
    closing.signal.throwIfAborted();
    const record = error || isKept(tournament, result, task.plan.keep) ? formatRecord(match, ending) : undefined;
    entries.push({ result, record, thrown: error && pack(error) });
    if (error) break;
  }
  return { entries, ms: performance.now() - began };
}

async function load({ origin, specs, plan }: Task): Promise<NonNullable<typeof loaded>> {
  const key = JSON.stringify([origin, specs, plan]);
  if (loaded?.key === key) return loaded;
  await closeBots(loaded?.bots ?? []);
  const tournament = new Tournament(await loadGameFrom(origin), plan);
  const bots: Seat[] = [];
  for (const spec of specs) bots.push(await loadBot(tournament.game, spec, tournament.players, plan));
  loaded = { key, tournament, bots };
  return loaded;
}

function isKept(tournament: Tournament, result: Result, keep: Plan["keep"]): boolean {
  if (typeof keep !== "number") return keep === "all";
  return tournament
    .lineupOf(result.index)
    .some((bot, seat) => bot === keep && ["losses", "faults"].includes(fateOf(result, seat, tournament.players)));
}
