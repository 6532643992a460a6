import { counted } from "@turnlog/base";
import type { Training } from "@turnlog/bots";
import type { Baseline } from "@turnlog/bots/internal";
import type { Game } from "@turnlog/engine";
import { tone } from "../output.ts";
import { digitsFor, intervalText, number, percent } from "./numbers.ts";
import { table } from "./table.ts";

const FEW_MATCHES = 20;
/** A handful of matches that happen to agree would give an interval of no width. */
const LEAST_FOR_AN_INTERVAL = 10;

export function trainingLines(
  game: Game,
  { games, seed }: Omit<Training, "policy">,
  played: readonly Baseline[],
): string[] {
  const title = tone.heading(`${game.name}: ${counted(games, "game")} of self-play, seed ${seed}`);
  if (played.length === 0) return [title, "It was stopped early, and has played no other bot."];
  const isForScore = played.some(({ lead }) => lead);
  const baselines = played.map(({ lead, ...wins }) =>
    isForScore ? { ...wins, score: lead?.mean ?? null, interval: lead?.interval ?? null } : wins,
  );
  const isSolo = baselines[0].botScore !== undefined;
  const largest = Math.max(...baselines.flatMap(({ score, botScore }) => [score ?? 0, botScore ?? 0]).map(Math.abs));
  const format = isSolo || isForScore ? (value: number): string => number(value, digitsFor(largest)) : percent;
  const figure = (value: number | null = null): string => (value === null ? "-" : format(value));
  const rows = baselines.map(({ bot, matches, score, interval, botScore, unfinished }) => [
    tone.plain(bot),
    number(matches),
    ...(isSolo ? [figure(botScore)] : []),
    figure(score),
    tone.quiet(intervalText(matches < LEAST_FOR_AN_INTERVAL ? null : interval, format)),
    tone.quiet(matches === 0 ? "too slow for the time" : unfinished > 0 ? `${unfinished} unfinished` : ""),
  ]);
  const head = isSolo
    ? ["beside", "matches", "its score", "policy's"]
    : ["against", "matches", isForScore ? "policy's lead" : "policy's wins"];
  const isBeaten = baselines.some(
    ({ interval, botScore }) => interval && interval[1] < (botScore ?? (isForScore ? 0 : 0.5)),
  );
  const isUnsure = baselines.some(({ matches }) => matches < FEW_MATCHES);
  const lines = table([[...head, "95% interval"].map(tone.heading), ...rows], isSolo ? "lrrrr" : "lrrr");
  return [
    title,
    "",
    ...lines,
    ...(isUnsure ? [tone.quiet('Few matches fitted in the time. "turnlog arena" plays as many as you like.')] : []),
    ...(isBeaten ? ["", "The policy is weaker than a baseline. More --time may help."] : []),
  ];
}
