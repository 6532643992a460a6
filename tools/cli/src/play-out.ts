import { existsSync } from "node:fs";
import { counted, shouldYield, yieldToEventLoop } from "@turnlog/base";
import { errorEnding, playMatch } from "@turnlog/bots";
import { assertBotsStart, leaversOf, type Seats, splitBots } from "@turnlog/bots/internal";
import { type Game, type Match, RuleError } from "@turnlog/engine";
import { type LoadedBots, loadBots } from "@turnlog/loader";
import type { Ending } from "@turnlog/record";
import type { Recorder } from "@turnlog/record/node";
import { type Command, Option } from "commander";
import { flag } from "./flags.ts";
import type { CommandList } from "./input/command-list.ts";
import { interruptibly } from "./interruption.ts";
import { EXIT, invocation } from "./invocation.ts";
import { printError, warn } from "./output.ts";
import { type PlayedMatch, reportMatch } from "./reports/match.ts";

/** Where bots stop if no limit is given, since a game may never end. */
const DEFAULT_MAX_STEPS = 100_000;

/** Longer than most whole matches, so that Ctrl-C still ends one whose rule never returns. */
const PROBATION_MS = 250;

/** The flags that `run` and `fork` share. */
export interface PlayOutOptions {
  readonly commands?: string;
  readonly bots?: string[];
  readonly maxSteps?: number;
  readonly deadline?: number;
  readonly force?: boolean;
  readonly open?: boolean;
  readonly json?: boolean;
}

/** A match to play out, and who plays it. */
interface MatchToPlay {
  readonly match: Match;
  readonly recorder: Recorder | undefined;
  readonly commands: CommandList;
  readonly bots: LoadedBots | undefined;
  /** How a later command must name the game, if the record's header is not enough. */
  readonly gamePath: string | undefined;
}

type Played = Pick<PlayedMatch, "ending" | "refused">;

export function addPlayOutFlags(command: Command): Command {
  return command
    .addOption(flag.commands())
    .addOption(
      new Option("--bots <a,b>", "a bot for each seat, or one for all; they play after --commands").argParser(
        splitBots,
      ),
    )
    .addOption(flag.maxSteps(`when bots have played ${counted(DEFAULT_MAX_STEPS, "step")}`))
    .addOption(flag.deadline())
    .addOption(flag.force())
    .option("--open", "then open the record in the viewer")
    .addOption(flag.json());
}

/** Gives a job the bots that the flags ask for, which is none after `--commands` alone, and ends them afterwards. */
export async function withBots(
  game: Game,
  players: number,
  options: PlayOutOptions,
  job: (bots: LoadedBots | undefined) => Promise<void>,
): Promise<void> {
  const wanted = options.bots !== undefined || options.commands === undefined;
  const bots = wanted ? await loadBots(game, options.bots, players, { deadlineMs: options.deadline }) : undefined;
  try {
    await job(bots);
  } finally {
    await bots?.close();
  }
}

/** To be called before a record is begun: if that replaces a file, the bots must be known to run. */
export async function assertCanReplace(
  file: string | undefined,
  match: Pick<Match, "game" | "teams">,
  seats: Seats = [],
): Promise<void> {
  if (file !== undefined && existsSync(file)) await assertBotsStart(match, seats);
}

/** Plays the commands, lets the bots go on, closes the record however that ends, and reports. */
export async function playOut(toPlay: MatchToPlay, options: PlayOutOptions): Promise<void> {
  const { recorder } = toPlay;
  let played: Played;
  try {
    played = await interruptibly((signal) => play(toPlay, options, signal), PROBATION_MS);
  } catch (error) {
    recorder?.close(error instanceof RuleError ? errorEnding(error) : undefined);
    if (recorder && error instanceof RuleError) printError(`The match up to the fault is in ${recorder.file}.`);
    throw error;
  }
  recorder?.close(played.ending);
  if (played.refused || leaversOf(toPlay.match, played.ending).length > 0) invocation.exitCode ??= EXIT.finding;
  reportMatch({ ...played, match: toPlay.match, record: recorder?.file, gamePath: toPlay.gamePath }, options);
}

/** With `--open`, shows the record that was just written. */
export async function openIfAsked(
  file: string | undefined,
  game: string | undefined,
  { open }: PlayOutOptions,
): Promise<void> {
  const wasInterrupted = Number(invocation.exitCode) > EXIT.badInput;
  if (open && file !== undefined && !wasInterrupted)
    await (await import("./commands/replay.ts")).replay(file, { game });
}

async function play(
  { match, commands, bots }: MatchToPlay,
  options: PlayOutOptions,
  signal: AbortSignal,
): Promise<Played> {
  let left = commands.length;
  for (const { line, player, command } of commands) {
    if (shouldYield()) await yieldToEventLoop();
    if (signal.aborted) return { ending: endingOf(match) };
    if (match.stepCount >= (options.maxSteps ?? Number.POSITIVE_INFINITY)) {
      warn(`--max-steps was reached, with ${counted(left, "command")} from line ${line} on not played.`);
      break;
    }
    const result = match.play(player ?? match.active[0] ?? 0, command);
    if (!result.ok) return { ending: endingOf(match), refused: { line, ...result.refusal } };
    left--;
  }
  if (!bots) return { ending: endingOf(match) };
  const maxSteps = options.maxSteps ?? match.stepCount + DEFAULT_MAX_STEPS;
  const ending = await playMatch(match, bots.seats, { maxSteps, deadlineMs: options.deadline, signal });
  if (ending.end === "stopped" && options.maxSteps === undefined && !signal.aborted) {
    warn(`The bots were stopped after ${counted(DEFAULT_MAX_STEPS, "step")}. Allow more with --max-steps.`);
  }
  return { ending };
}

function endingOf({ outcome }: Match): Ending {
  return outcome ? { end: "finished", outcome } : { end: "stopped" };
}
