import { counted, InputError, printable } from "@turnlog/base";
import { assertWritable } from "@turnlog/base/node";
import type { CheckReport } from "@turnlog/check";
import {
  type CheckProgress,
  Corpus,
  checkOnCores,
  type HostedCheck,
  type LineCoverage,
  loadRevision,
} from "@turnlog/check/internal";
import type { Game } from "@turnlog/engine";
import { loadGame, originOf } from "@turnlog/loader";
import { readSetup } from "../input/setup.ts";
import { interruptibly } from "../interruption.ts";
import { EXIT, invocation } from "../invocation.ts";
import { withProgress } from "../progress-bar.ts";
import type { CheckFlags } from "./flags.ts";
import { printReport } from "./report.ts";
import { checkOnEverySave } from "./watch.ts";

const REVISION_PREFIX = "git:";

/** What `turnlog check` does. */
export async function check(specifier: string, flags: CheckFlags, lines: LineCoverage | undefined): Promise<void> {
  const game = await loadGame(specifier);
  if (flags.output !== undefined) assertWritable(flags.output, flags);
  if (flags.watch && !("path" in originOf(game))) {
    throw new InputError(`--watch needs a game with a file of its own, and ${game.name} is built in.`);
  }
  const { value: setup, rethrow } = readSetup(flags.setup);
  const other = await loadOther(game, flags.against);
  const corpus = flags.corpus === undefined ? undefined : await Corpus.open(game, flags.corpus, flags.stepTimeout);
  const options = {
    ...flags,
    setup,
    timeMs: flags.time,
    shrinkTimeMs: flags.shrinkTime,
    stepTimeoutMs: flags.stepTimeout,
    against: other?.game,
    onRun: corpus?.consider,
  };
  const run = (version: Game, more: Pick<HostedCheck, "signal" | "memory">): Promise<CheckReport> =>
    withProgress((show) => {
      const onProgress = (done: CheckProgress): void => show(done.share, progressText(done));
      return checkOnCores(version, specifier, { ...options, ...more, lines, onProgress });
    }).catch(rethrow);
  try {
    if (flags.watch) return await interruptibly((signal) => checkOnEverySave(game, specifier, flags, signal, run));
    const report = await interruptibly((signal) => run(game, { signal }));
    printReport(game, specifier, flags, { ...report, corpus: corpus && (report.ok ? corpus.save() : null) });
    if (!report.ok) invocation.exitCode = EXIT.finding;
  } finally {
    other?.close?.();
  }
}

async function loadOther(game: Game, against: string | undefined): Promise<{ game: Game; close?(): void } | undefined> {
  if (against === undefined) return undefined;
  if (against.startsWith(REVISION_PREFIX)) return loadRevision(game, against.slice(REVISION_PREFIX.length));
  return { game: await loadGame(against) };
}

function progressText({ runs, steps, faults, shrunkTo = 0, fault }: CheckProgress): string {
  if (fault)
    return `shrinking fault ${fault.number} of ${fault.of} (${printable(fault.law)}): ${counted(shrunkTo, "step")} so far`;
  return `${counted(runs, "run")}, ${counted(steps, "step")}${faults ? `, ${counted(faults, "fault")} so far` : ""}`;
}
