import { normalize } from "node:path";
import { isIncluded, parseSpec } from "@turnlog/bots/internal";
import type { Game } from "@turnlog/engine";
import { loadGameFrom, originOf } from "@turnlog/loader";
import type { BatchTask } from "../batch.ts";
import { changedCode, fingerprintsOf } from "../fingerprints.ts";
import { Job } from "./job.ts";

/** What a worker may run: these games, these bots and the built-in bots. */
export interface Allowlist {
  readonly games: readonly Game[];
  readonly bots: readonly string[];
}

/** The task for a job, or why the job is declined. Every path and command in the task is the worker's own. */
export async function admit(allowlist: Allowlist, data: unknown): Promise<BatchTask | string> {
  const job = Job.safeParse(data).data;
  if (!job) return "the job is not of this version of turnlog.";
  const namesakes = allowlist.games.filter(({ name }) => name === job.game);
  if (namesakes.length === 0) return `it was not started with --game for "${job.game}".`;
  const game = namesakes.find(({ rulesVersion }) => rulesVersion === job.rulesVersion);
  if (!game) return `its ${job.game} has rulesVersion ${namesakes[0].rulesVersion}, not ${job.rulesVersion}.`;
  const specs: string[] = [];
  for (const wanted of job.plan.bots) {
    const own = isIncluded(game, wanted) ? wanted : ownSpec(allowlist, wanted);
    if (own === undefined) return `it was not started with --bot "${wanted}".`;
    specs.push(own);
  }
  const origin = originOf(game);
  // The files may have been edited since the worker started.
  const code = await fingerprintsOf("path" in origin ? await loadGameFrom(origin) : game, specs);
  const changed = changedCode(code, job.code, job.plan.bots);
  if (changed.length > 0) return `its files of ${changed.join(" and ")} differ from the arena's.`;
  return { plan: job.plan, from: job.from, to: job.to, origin, specs, code };
}

// A module's options must match too, since one of them might be a path or a command.
function ownSpec({ bots }: Allowlist, wanted: string): string | undefined {
  const tidy = (text: string): string => {
    const spec = parseSpec(text);
    return JSON.stringify(spec.kind === "exec" ? spec.command.trim() : [normalize(spec.name), spec.options]);
  };
  return bots.find((own) => tidy(own) === tidy(wanted));
}
