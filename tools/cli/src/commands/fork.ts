import { loadTimeline } from "@turnlog/loader";
import { forkRecord } from "@turnlog/record/node";
import type { Command } from "commander";
import { BOT_HELP, flag, withExamples } from "../flags.ts";
import { readCommandList } from "../input/command-list.ts";
import { warn } from "../output.ts";
import { addPlayOutFlags, assertCanReplace, openIfAsked, type PlayOutOptions, playOut, withBots } from "../play-out.ts";
import { defaultRecordFile } from "../record-files.ts";

type Options = PlayOutOptions & { at?: number; seed?: string; game?: string; output?: string };

export function define(command: Command): void {
  withExamples(
    command,
    "match.jsonl --at 40 --bots mcts -o what-if.jsonl",
    "match.jsonl --at 40 --seed 7 -o luck.jsonl",
  )
    .description(
      `Play on from a step of a record, under today's rules, into a new record. The original is not touched. ${BOT_HELP}`,
    )
    .argument("<file>", "a record")
    .addOption(flag.at("the last step to keep (default: all)"))
    .option("--seed <seed>", "new dice from there on (default: the same dice)")
    .addOption(flag.game())
    .addOption(flag.output("the new record (default: under matches/)"));
  addPlayOutFlags(command).action(fork);
}

async function fork(original: string, options: Options): Promise<void> {
  const timeline = await loadTimeline(original, options.game);
  warn(...timeline.warnings);
  const commands = options.commands === undefined ? [] : readCommandList(options.commands);
  const file = options.output ?? defaultRecordFile(timeline.game.name);
  await withBots(timeline.game, timeline.record.header.names.length, options, async (bots) => {
    await assertCanReplace(file, timeline, bots?.seats);
    const recorder = forkRecord(timeline, file, options);
    return playOut({ match: recorder.match, recorder, commands, bots, gamePath: options.game }, options);
  });
  await openIfAsked(file, options.game, options);
}
