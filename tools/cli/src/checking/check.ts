import { sep } from "node:path";
import { type Game, InputError } from "turnlog";
import type { CheckReport } from "turnlog/check";
import { type CheckProgress, checkOnCores, type HostedCheck, loadRevision } from "#check";
import { counted } from "#engine";
import { assertWritable } from "#files";
import type { LineCoverage } from "#line-coverage";
import { isModulePath, isUsersFile, loadGame, originOf, reloadGame } from "#node";
import { readSetup } from "../input/setup.ts";
import { interruptibly } from "../interruption.ts";
import { EXIT } from "../output.ts";
import { withProgress } from "../progress-bar.ts";
import type { CheckFlags } from "./flags.ts";
import { printReport } from "./report.ts";
import { checkOnEverySave } from "./watch.ts";

const REVISION_PREFIX = "git:";

/** What `turnlog check` does. */
export async function check(specifier: string, flags: CheckFlags, lines: LineCoverage | undefined): Promise<void> {
  const { game, isGamesFile } = await loadWithFiles(specifier);
  if (flags.output !== undefined) assertWritable(flags.output, flags);
  if (flags.watch && !("path" in originOf(game))) {
    throw new InputError(`--watch needs a game with a file of its own, and ${game.name} is built in.`);
  }
  const { value: setup, rethrow } = readSetup(flags.setup);
  const other = await loadOther(game, flags.against);
  const options = { ...flags, setup, timeMs: flags.time, stepTimeoutMs: flags.stepTimeout, against: other?.game };
  const run = (version: Game, more: Pick<HostedCheck, "signal" | "memory">): Promise<CheckReport> =>
    withProgress((show) => {
      const onProgress = (done: CheckProgress): void => show(done.share, progressText(done));
      return checkOnCores(version, specifier, { ...options, ...more, lines, isGamesFile, onProgress });
    }).catch(rethrow);
  try {
    if (flags.watch) return await interruptibly((signal) => checkOnEverySave(game, specifier, flags, signal, run));
    const report = await interruptibly((signal) => run(game, { signal }));
    printReport(game, specifier, flags, report);
    if (!report.ok) process.exitCode = EXIT.finding;
  } finally {
    other?.close?.();
  }
}

async function loadWithFiles(specifier: string): Promise<{ game: Game; isGamesFile(file: string): boolean }> {
  const game = await loadGame(specifier);
  const origin = originOf(game);
  const isBuiltIn = (file: string): boolean => file.includes(["", "packages", "games", "src", game.name, ""].join(sep));
  if (!("path" in origin)) return { game, isGamesFile: isBuiltIn };
  // A user's game may be a built-in one with some members replaced, but those lines are not the user's to test.
  if (isModulePath(specifier)) return { game, isGamesFile: isUsersFile };
  // To find a game by its name, the project's other games were loaded too.
  const files = new Set<string>();
  return { game: await reloadGame(origin.path, files), isGamesFile: (file) => files.has(file) };
}

async function loadOther(game: Game, against: string | undefined): Promise<{ game: Game; close?(): void } | undefined> {
  if (against === undefined) return undefined;
  if (against.startsWith(REVISION_PREFIX)) return loadRevision(game, against.slice(REVISION_PREFIX.length));
  return { game: await loadGame(against) };
}

function progressText({ runs, steps, shrunkTo }: CheckProgress): string {
  if (shrunkTo !== undefined) return `a law is broken; shrunk to ${counted(shrunkTo, "step")} so far`;
  return `${counted(runs, "run")}, ${counted(steps, "step")}`;
}
