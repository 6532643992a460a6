import { InputError } from "@turnlog/base";
import { splitBots } from "@turnlog/bots/internal";
import { type Match, startMatch } from "@turnlog/engine";
import { loadGame, loadTimeline } from "@turnlog/loader";
import { HUMAN, type Players, playersOfRecord } from "@turnlog/presenter";
import { forkRecord, type Recorder, recordMatch, resumeRecord } from "@turnlog/record/node";
import { loadPlayers, openPlay } from "@turnlog/tui";
import { type Command, Option } from "commander";
import { commandLine } from "../command-line.ts";
import { BOT_HELP, flag, GAME_HELP, withExamples } from "../flags.ts";
import { loadSetup } from "../input/setup.ts";
import { hasTerminal, warn } from "../output.ts";
import { assertCanReplace } from "../play-out.ts";
import { defaultRecordFile } from "../record-files.ts";
import { reportSaved } from "../reports/saved.ts";

interface Options {
  readonly bots?: string[];
  readonly seed?: string;
  readonly setup?: string;
  readonly names?: string[];
  readonly deadline?: number;
  readonly output?: string;
  readonly force?: boolean;
  readonly resume?: string;
  readonly game?: string;
}

/** All that a match needs, checked. Only `record` writes anything. */
interface PreparedMatch {
  readonly sides: Pick<Match, "game" | "teams">;
  readonly players: Players;
  /** The same match without a person. */
  readonly unattended: string;
  record(): Recorder;
}

export function define(command: Command): void {
  const bots = `who plays each seat, with "${HUMAN}" for a person (default: you, then the game's bot)`;
  withExamples(
    command,
    "alpaca-emblem",
    "connect-four --bots mcts,human",
    "kuhn-poker --bots human,human",
    "--resume matches/asteroids-1.jsonl",
  )
    .description(
      `Play a match in the terminal, against bots or each other. It is recorded as it goes; ? lists the keys. ${BOT_HELP}`,
    )
    .argument("[game]", GAME_HELP)
    .addOption(new Option("--bots <a,b>", bots).argParser(splitBots))
    .addOption(flag.seed())
    .addOption(flag.setup())
    .addOption(flag.names())
    .addOption(flag.deadline())
    .addOption(flag.output("the record (default: under matches/)"))
    .addOption(flag.force())
    .addOption(
      new Option("--resume <file>", "go on with a record, with the same dice").conflicts(["seed", "setup", "names"]),
    )
    .addOption(flag.game())
    .action(play);
}

async function play(argument: string | undefined, options: Options): Promise<void> {
  const specifier = argument ?? options.game;
  const { resume } = options;
  const prepared = await (resume === undefined
    ? prepareNew(specifier, options)
    : prepareResumed(resume, specifier, options));
  const files: string[] = [];
  try {
    if (!hasTerminal())
      throw new InputError(`play needs a terminal. To play without one, use run: ${prepared.unattended}`);
    await assertCanReplace(options.output ?? resume, prepared.sides, prepared.players.seats);
    const recorder = prepared.record();
    files.push(recorder.file);
    await openPlay({ recorder, players: prepared.players }, (fork) => files.push(fork));
  } finally {
    await prepared.players.close();
    for (const file of files) reportSaved(file, specifier);
  }
}

async function prepareNew(specifier: string | undefined, options: Options): Promise<PreparedMatch> {
  if (specifier === undefined) {
    throw new InputError(`Name a game to play, or a record with --resume. ${commandLine("games")} lists the games.`);
  }
  const game = await loadGame(specifier);
  const { setup, players: count } = loadSetup(game, options.setup);
  const players = await loadPlayers(game, options.bots, count, options.deadline);
  const match = startMatch(game, { seed: options.seed, setup, names: options.names ?? players.names });
  return {
    players,
    sides: match,
    unattended: commandLine("run", specifier),
    record: () => recordMatch(match, options.output ?? defaultRecordFile(game.name), options),
  };
}

async function prepareResumed(file: string, specifier: string | undefined, options: Options): Promise<PreparedMatch> {
  const timeline = await loadTimeline(file, specifier);
  const { game, record } = timeline;
  const { names } = record.header;
  if (record.ending?.end === "finished" || game.outcome(timeline.stateAt(timeline.length))) {
    throw new InputError(
      `The match in ${file} is over. To play on from an earlier step, press f in ${commandLine("replay", file)}`,
    );
  }
  warn(...timeline.warnings);
  const { output, force } = options;
  return {
    players: await loadPlayers(game, options.bots ?? playersOfRecord(game, names), names.length, options.deadline),
    sides: timeline,
    unattended: `${commandLine("run", game.name)}, or fork to go on with a record`,
    record: () => (output === undefined ? resumeRecord(timeline) : forkRecord(timeline, output, { force })),
  };
}
