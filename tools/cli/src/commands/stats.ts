import { type CountedMatch, type NamedMeasure, playedMatches, recordCounter, Statistics } from "@turnlog/arena";
import { counted } from "@turnlog/base";
import { writeWhole } from "@turnlog/base/node";
import { freshSeed } from "@turnlog/engine/internal";
import { isFolder, isRecordName, loadGame } from "@turnlog/loader";
import { type Command, InvalidArgumentError } from "commander";
import {
  type ArenaRunOptions,
  addArenaRunFlags,
  addReportFlags,
  DEFAULT_GAMES,
  runSettingsOf,
  watchMatches,
} from "../arena-run.ts";
import { forEachRecord } from "../each-record.ts";
import { BOT_HELP, flag, repeated, withExamples } from "../flags.ts";
import { loadSetup, readSetup } from "../input/setup.ts";
import { variedSetups } from "../input/vary.ts";
import { print, printCsv, printJson, warn } from "../output.ts";
import { statsLines, statsWarnings } from "../reports/stats.ts";
import { MatchRows } from "../reports/stats-csv.ts";

/** The flags that say how to play matches, and so make no sense for records. */
const PLAYING = [
  "bots",
  "games",
  "vary",
  "seed",
  "setup",
  "maxSteps",
  "deadline",
  "startup",
  "workers",
  "redis",
  "wait",
] as const;

interface Options extends ArenaRunOptions {
  readonly vary?: string[];
  readonly measure?: NamedMeasure[];
  readonly game?: string;
  readonly all?: boolean;
}

/** How fresh matches were played. */
interface Run {
  readonly seed?: string;
  readonly bots?: readonly string[];
  readonly interrupted?: true;
}

export function define(command: Command): void {
  withExamples(
    command,
    "connect-four --bots greedy --games 1000",
    "goofspiel --vary cards=5,13 --measure 'lead=state.scores[0] - state.scores[1]' --csv matches.csv",
    `titan-defense --measure 'spawned=event.type == "titanSpawned" by event.kind'`,
    "matches",
  )
    .description(
      `Say how long a game is, which seat wins and what winners do, from fresh matches or from records. ${BOT_HELP}`,
    )
    .argument("<game|paths...>", "a game to play; or records, or folders of them");
  addArenaRunFlags(command, `matches for each setup (default: ${DEFAULT_GAMES})`)
    .option("--vary <field=a,b>", "compare setups that differ in a field (repeatable)", repeated)
    .option(
      "--measure <name=expr>",
      "a figure of your own, in CEL over the last state or each event (repeatable)",
      measure,
    )
    .addOption(flag.game().conflicts([...PLAYING]))
    .option("--all", "print every command, and the details of every setup");
  addReportFlags(command, "a row for each match").action((sources: string[], options: Options) => {
    const playing = command.options.find((option) =>
      PLAYING.some((name) => name === option.attributeName() && name in options),
    );
    const [first] = sources;
    // A project's folder may have its game's name, so the flags decide what that means.
    const areRecords =
      sources.length > 1 ||
      first === "-" ||
      isRecordName(first) ||
      (!playing && isFolder(first)) ||
      options.game !== undefined;
    if (areRecords && playing) command.error(`${playing.long} is for playing one game, not for reading records.`);
    return stats(areRecords ? sources : first, options);
  });
}

async function stats(source: string | readonly string[], options: Options): Promise<void> {
  const { csv, measure: measures = [] } = options;
  const statistics = new Statistics(measures);
  const rows = new MatchRows(measures);
  const count = (match: CountedMatch): void => {
    statistics.add(match);
    if (csv) rows.add(match);
  };
  const run = await (typeof source === "string" ? play(source, options, count) : read(source, options, count));
  const { groups } = statistics;
  const matches = groups.reduce((sum, { games }) => sum + games, 0);
  if (run.interrupted) warn(`Stopped after ${counted(matches, "match", "matches")}.`);
  const warnings = statsWarnings(groups);
  warn(...warnings);
  if (options.json) printJson({ ...run, groups, warnings });
  else if (csv === true) printCsv(rows.csv);
  else if (groups.length > 0) print(statsLines(groups, { ...run, all: options.all }).join("\n"));
  if (typeof csv === "string" && matches > 0) writeWhole(csv, rows.csv, options);
}

async function play(specifier: string, options: Options, count: (match: CountedMatch) => void): Promise<Run> {
  const { games = DEFAULT_GAMES, vary, measure: measures = [], seed = freshSeed() } = options;
  const game = await loadGame(specifier);
  // The base need not be a whole setup until it has its varied fields.
  const setups = vary
    ? variedSetups(game, readSetup(options.setup).value, vary)
    : [loadSetup(game, options.setup).setup];
  const request = { ...runSettingsOf(game, options), seed, games, setups, measures };
  return watchMatches(game, games * setups.length, async (observer) => {
    for await (const match of playedMatches(game, request, observer)) count(match);
    return { seed, bots: request.bots, interrupted: observer.signal.aborted || undefined };
  });
}

async function read(paths: readonly string[], options: Options, count: (match: CountedMatch) => void): Promise<Run> {
  const countedMatchOf = recordCounter(options.measure ?? []);
  await forEachRecord(paths, options.game, (timeline) => count(countedMatchOf(timeline)));
  return {};
}

function measure(text: string, earlier: readonly NamedMeasure[] = []): NamedMeasure[] {
  const [, name, expression] = /^\s*([\p{L}\p{N}_][\p{L}\p{N}_ -]*?)\s*=(?!=)(.+)$/su.exec(text) ?? [];
  if (!name) throw new InvalidArgumentError("It takes a name and an expression, such as gold=state.gold[0].");
  if (earlier.some((other) => other.name === name)) throw new InvalidArgumentError(`Two measures are named ${name}.`);
  return [...earlier, { name, expression }];
}
