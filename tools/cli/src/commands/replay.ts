import { InputError } from "@turnlog/base";
import type { Viewer } from "@turnlog/engine";
import { assertViewer } from "@turnlog/engine/internal";
import { loadGame, openRecord } from "@turnlog/loader";
import type { OpenedRecord } from "@turnlog/presenter";
import { followTranscript, openViewer, transcript } from "@turnlog/tui";
import type { Command } from "commander";
import { flag, withExamples } from "../flags.ts";
import { loadJudge } from "../input/judge.ts";
import { hasTerminal, print, warn } from "../output.ts";
import { ReloadingRecord } from "../reloading.ts";
import { reportSaved } from "../reports/saved.ts";

type Options = { at?: number; as?: Viewer; game?: string; follow?: boolean; policy?: string };

export function define(command: Command): void {
  withExamples(command, "match.jsonl", "poker.jsonl --as 0 --at 2", "live.jsonl --follow", "match.jsonl > match.txt")
    .description("Step through a record in the viewer, where ? lists the keys. Without a terminal, print it as text.")
    .argument("<file>", "a record")
    .addOption(flag.at("the step to open at; as text, the last step to print"))
    .addOption(flag.as())
    .option("--follow", "keep up with a match that another process is writing")
    .addOption(flag.policy())
    .addOption(flag.game())
    .action(replay);
}

export async function replay(file: string, options: Options = {}): Promise<void> {
  if (options.follow) return follow(file, options);
  const { at, as: viewer = "all" } = options;
  const opened = await openRecord(file, options.game);
  assertVisible(opened, viewer);
  if (at !== undefined) opened.record.assertStep(at, 0);
  const judgeFor = loadJudge(options.policy, opened.timeline, viewer);
  if (hasTerminal()) return view({ ...opened, at, viewer, judgeFor }, new ReloadingRecord(file), options);
  warn(...opened.warnings);
  for (const line of transcript(opened, viewer, at ?? opened.record.length, judgeFor)) print(line);
}

async function follow(file: string, options: Options): Promise<void> {
  const { at, as: viewer = "all" } = options;
  const source = new ReloadingRecord(file, options.game === undefined ? undefined : await loadGame(options.game));
  const updates = source.follow();
  try {
    const { value: first } = await updates.next();
    if (!first) return;
    assertVisible(first, viewer);
    const judgeFor = loadJudge(options.policy, first.timeline, viewer);
    if (hasTerminal()) return await view({ ...first, at, viewer, updates, judgeFor }, source, options);
    if (judgeFor) throw new InputError("With --follow, --policy needs a terminal.");
    if (!first.timeline) warn(`${file}: ${notAtHand(first)}`);
    for await (const line of followTranscript(first, updates, viewer, at)) print(line);
  } finally {
    source.close();
  }
}

async function view(
  viewing: Parameters<typeof openViewer>[0],
  source: ReloadingRecord,
  { game }: Options,
): Promise<void> {
  const forks: string[] = [];
  try {
    await openViewer({
      ...viewing,
      reloads: source.reloads(viewing.timeline?.game),
      onFork: (file) => forks.push(file),
    });
  } finally {
    source.close();
    for (const file of forks) reportSaved(file, game);
  }
}

function assertVisible(opened: OpenedRecord, viewer: Viewer): void {
  assertViewer(viewer, opened.record.header.names.length);
  if (viewer === "all" || opened.timeline) return;
  throw new InputError(`Only its game knows what a seat may see of ${opened.record.file}, and ${notAtHand(opened)}`);
}

function notAtHand({ record }: OpenedRecord): string {
  return `the game "${record.header.game}" is not at hand. Name its file with --game PATH.`;
}
