import { counted } from "@turnlog/base";
import { describeOutcome, type Match, type Refusal } from "@turnlog/engine";
import { describeForfeit } from "@turnlog/presenter";
import type { Ending } from "@turnlog/record";
import { commandLine } from "../command-line.ts";
import { nameOf } from "../input/loose-json.ts";
import { print, printJson, tone } from "../output.ts";

/** What came of `run` or `fork`. */
export interface PlayedMatch {
  readonly match: Match;
  readonly ending: Ending;
  readonly refused?: Refusal & { readonly line: number };
  /** The record's file. */
  readonly record?: string;
  /** How a later command must name the game, if the record's header is not enough. */
  readonly gamePath?: string;
}

export function reportMatch(played: PlayedMatch, options: { json?: boolean; open?: boolean; commands?: string }): void {
  if (options.json) printJson(matchAsJson(played));
  else print(...describeMatch(played, nameOf(options.commands ?? "-")), ...describeRecord(played, !options.open));
}

function matchAsJson({ match, ending, refused, record }: PlayedMatch): object {
  const { seed, stepCount: steps, state } = match;
  const { end, outcome = null, reason, player } = ending;
  return { game: match.game.name, seed, steps, end, outcome, reason, player, refused, record, state };
}

function describeMatch({ match, ending, refused }: PlayedMatch, commandsFile: string): string[] {
  const { game, names, seed, stepCount } = match;
  const lines = [`${tone.heading(game.name)}: ${counted(stepCount, "step")} ${tone.quiet(`(seed ${seed})`)}`];
  if (refused)
    lines.push(tone.bad(`${commandsFile}, line ${refused.line}: refused (${refused.code}): ${refused.message}`));
  if (ending.end === "forfeit") {
    lines.push(...`${describeForfeit(match, ending.player)} ${ending.reason}`.split("\n").map(tone.bad));
  }
  return [
    ...lines,
    ending.outcome ? tone.good(describeOutcome(game, names, ending.outcome)) : "The match is unfinished.",
  ];
}

function describeRecord({ record, gamePath }: PlayedMatch, suggestReplay: boolean): string[] {
  if (record === undefined) return [tone.quiet("No record was kept. Add -o FILE to keep one, or --open to watch it.")];
  const replay = commandLine("replay", record, ...(gamePath === undefined ? [] : ["--game", gamePath]));
  return [`Saved ${tone.plain(record)}.${suggestReplay ? ` To watch it: ${tone.command(replay)}` : ""}`];
}
