import { counted } from "@turnlog/base";
import { describeOutcome, type Match, type Refusal } from "@turnlog/engine";
import { describeLeaving } from "@turnlog/engine/internal";
import type { Ending } from "@turnlog/record";
import { recordCommandLine } from "../command-line.ts";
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
  const { end, outcome = null, reason, player, cause } = ending;
  const left = match.departures.length > 0 ? match.departures : undefined;
  return { game: match.game.name, seed, steps, end, outcome, reason, player, cause, left, refused, record, state };
}

function describeMatch({ match, ending, refused }: PlayedMatch, commandsFile: string): string[] {
  const { game, names, seed, stepCount } = match;
  const lines = [`${tone.heading(game.name)}: ${counted(stepCount, "step")} ${tone.quiet(`(seed ${seed})`)}`];
  if (refused)
    lines.push(tone.bad(`${commandsFile}, line ${refused.line}: refused (${refused.code}): ${refused.message}`));
  for (const left of match.departures) lines.push(...badLines(describeLeaving(game, names, left), left.reason));
  if (ending.end === "forfeit") lines.push(...badLines(describeLeaving(game, names, ending), ending.reason));
  return [
    ...lines,
    ending.outcome ? tone.good(describeOutcome(game, names, ending.outcome, match.teams)) : "The match is unfinished.",
  ];
}

function badLines(sentence: string, reason = ""): string[] {
  return `${sentence} ${reason}`.trim().split("\n").map(tone.bad);
}

function describeRecord({ record, gamePath }: PlayedMatch, suggestReplay: boolean): string[] {
  if (record === undefined) return [tone.quiet("No record was kept. Add -o FILE to keep one, or --open to watch it.")];
  const replay = recordCommandLine(gamePath, "replay", record);
  return [`Saved ${tone.plain(record)}.${suggestReplay ? ` To watch it: ${tone.command(replay)}` : ""}`];
}
