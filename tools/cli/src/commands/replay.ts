import type { Command } from "commander";
import { InputError, type Viewer } from "turnlog";
import { assertViewer, counted } from "#engine";
import { loadTimeline, openRecord } from "#host";
import { openViewer, transcriptEnd, transcriptSteps, transcriptTitle } from "#tui";
import { flag, withExamples } from "../flags.ts";
import { hasTerminal, print, warn } from "../output.ts";

type Options = { at?: number; as?: Viewer; game?: string; follow?: boolean };

export function define(command: Command): void {
  withExamples(command, "match.jsonl", "poker.jsonl --as 0 --at 2", "match.jsonl > match.txt")
    .description("Step through a record in the viewer, where ? lists the keys. Without a terminal, print it as text.")
    .argument("<file>", "a record")
    .addOption(flag.at("the step to open at; as text, the last step to print"))
    .addOption(flag.as())
    .addOption(flag.game())
    .action(replay);
}

export async function replay(file: string, { at, as: viewer = "all", game }: Options = {}): Promise<void> {
  const opened = await openRecord(file, game);
  const { record, warnings } = opened;
  // Only the game knows what a seat may see.
  if (viewer !== "all" && !opened.timeline) await loadTimeline(file, game);
  assertViewer(viewer, record.header.names.length);
  if (at !== undefined && at > record.length) {
    throw new InputError(`${file} has no step ${at}: it has ${counted(record.length, "step")}.`);
  }
  if (hasTerminal()) return openViewer({ ...opened, at, viewer });
  warn(...warnings);
  const last = at ?? record.length;
  print(transcriptTitle(opened, viewer), "");
  for (const line of transcriptSteps(opened, viewer, 0, last)) print(line);
  print(...transcriptEnd(opened, viewer, last));
}
