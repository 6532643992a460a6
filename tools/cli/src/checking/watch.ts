import { InputError } from "@turnlog/base";
import type { CheckReport } from "@turnlog/check";
import type { HostedCheck } from "@turnlog/check/internal";
import type { Game } from "@turnlog/engine";
import { type GameUpdate, watchGame } from "@turnlog/loader";
import { print, printError, tone } from "../output.ts";
import type { CheckFlags } from "./flags.ts";
import { printReport } from "./report.ts";

type RunCheck = (game: Game, options: Pick<HostedCheck, "signal" | "memory">) => Promise<CheckReport>;

/** Checks a game now and after every save, until `signal` is aborted. A save ends the check that is under way. */
export async function checkOnEverySave(
  game: Game,
  specifier: string,
  flags: CheckFlags,
  signal: AbortSignal,
  run: RunCheck,
): Promise<void> {
  const memory = {};
  let saving = flags;
  const checkVersion = async (update: GameUpdate, outdated: AbortSignal): Promise<void> => {
    try {
      if ("error" in update) throw update.error;
      const report = await run(update.game, { signal: outdated, memory });
      if (outdated.aborted) return;
      // Every later failure replaces the first one's record, so that a day's work does not fill a folder.
      const output = printReport(update.game, specifier, saving, report);
      if (output !== undefined) saving = { ...flags, output, force: true };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      printError(error.message);
    }
    if (!flags.json) print("", tone.quiet("Watching for changes. Ctrl-C ends it."), "");
  };

  const stopped = new AbortController();
  const updates = watchGame(game, AbortSignal.any([signal, stopped.signal]));
  let next = updates.next();
  try {
    for (let update: GameUpdate | undefined = { game }; update && !signal.aborted; next = updates.next()) {
      const outdated = new AbortController();
      const abort = (): void => outdated.abort();
      next.then(abort, abort);
      await checkVersion(update, outdated.signal);
      const change = await next;
      update = change.done ? undefined : change.value;
    }
  } finally {
    stopped.abort();
  }
}
