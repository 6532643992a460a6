// The process that holds the matches and runs their rules. Its supervisor replaces it when a rule ends it.

import { availableParallelism } from "node:os";
import type { Game, Step } from "@turnlog/engine";
import { pack } from "@turnlog/loader";
import { assemble } from "../assemble.ts";
import type { Dispatcher, Extension } from "../dispatcher.ts";
import { DEFAULT_STEP_TIMEOUT_MS } from "../limits.ts";
import type { BackupChange, MatchBackup } from "../storage/backup.ts";
import { BorrowedStdio } from "./borrowed-stdio.ts";
import { botsInProcesses } from "./bot-processes.ts";
import { Deliveries } from "./deliveries.ts";
import { assertSuitsOne, loadGames } from "./load-games.ts";
import { Parent } from "./parent.ts";
import type { IsolatedSettings, Order, Report } from "./protocol.ts";
import { Reporter } from "./reporter.ts";

/** One core is left for the requests. With two processes, a bot that hangs holds up only some of the others. */
const BOT_PROCESSES = Math.max(2, Math.min(8, availableParallelism() - 1));
/** Long enough for whatever ended the last process, such as a bot's move, to come again. */
const ANNOUNCING_MS = 60_000;

let loaded: { settings: IsolatedSettings; games: Map<string, Game>; extension: Extension | undefined };
let dispatcher: Dispatcher;
let deliveries: Deliveries;
let stdio: BorrowedStdio | undefined;
const backups: MatchBackup[] = [];

const parent: Parent<Order, Report> = new Parent((order, text) => {
  if ("message" in order) deliveries.answer(order, text);
  else if ("hangUp" in order) deliveries.hangUp(order.hangUp);
  else if ("borrowStdio" in order) stdio = new BorrowedStdio(dispatcher, reporter);
  else if ("load" in order) load(order.load).catch(fail);
  else if ("backup" in order) backups.push(order.backup);
  else if ("start" in order) start(order.start);
  else stop(order.stop);
});
const reporter = new Reporter(parent);
// A promise that one game leaves rejected must not end the matches of all.
process.on("unhandledRejection", reporter.warn);

async function load(settings: IsolatedSettings): Promise<void> {
  const games = await loadGames(settings);
  for (const spec of settings.bots ?? []) await assertSuitsOne([...games.values()], spec);
  const { module, data } = settings.extension ?? {};
  loaded = { settings, games, extension: module ? await (await import(module)).default(data) : undefined };
  parent.send({ reached: "loaded" });
}

function start(past: Extract<Order, { start: unknown }>["start"]): void {
  const { isFirst, announcesJobs, failedJobs, prepared, subscriptions } = past;
  const { settings, games, extension } = loaded;
  parent.limitTo(settings.stepTimeoutMs ?? DEFAULT_STEP_TIMEOUT_MS);
  reporter.avoid(failedJobs);
  reporter.hasFolder = settings.dir !== undefined;
  try {
    dispatcher = assemble(settings, {
      games,
      extension,
      botSource: botsInProcesses(settings, BOT_PROCESSES),
      monitor: reporter,
      keeper: { backups: backups.splice(0), save },
      onError: reporter.warn,
    });
  } catch (error) {
    fail(error);
  }
  deliveries = new Deliveries(dispatcher, reporter);
  // It is settled before any bot or clock starts, since their changes would pass for this one.
  if (prepared && dispatcher.registry.hasReached(prepared)) reporter.owed = prepared;
  else parent.send({ prepared: null });
  dispatcher.registry.resume(isFirst);
  deliveries.resubscribe(subscriptions);
  parent.post({ job: "" });
  parent.send({ reached: "started" });
  reporter.announcesJobs = announcesJobs;
  setTimeout(() => {
    reporter.announcesJobs = false;
    // A job may have been stopped by bad luck, such as a stalled machine, and must not fail for ever.
    reporter.avoid([]);
  }, ANNOUNCING_MS);
}

function save(change: BackupChange, step?: Step): void {
  if (stdio?.isBorrowed) stdio.save(change, step);
  else reporter.post({ change }, JSON.stringify(step));
}

function stop(how: "close" | "leave"): void {
  if (how === "close") dispatcher.close();
  // The waits that this has ended are answered first.
  setImmediate(() => {
    parent.send({ reached: "stopped" });
    process.exit();
  });
}

function fail(error: unknown): never {
  parent.send({ fatal: pack(error) });
  process.exit(1);
}
