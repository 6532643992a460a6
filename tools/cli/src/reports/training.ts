import type { Game } from "turnlog";
import type { Training } from "turnlog/bots";
import type { Baseline } from "#bots";
import { counted } from "#engine";
import { table, tone } from "../output.ts";

const ADVICE =
  "Training suits economic games. In a board, tactics or trick-taking game, a bot that searches is likely to be stronger.";

export function trainingLines(
  game: Game,
  { games, seed }: Omit<Training, "policy">,
  baselines: readonly Baseline[],
): string[] {
  const title = tone.heading(`${game.name}: ${counted(games, "game")} of self-play, seed ${seed}`);
  if (baselines.length === 0) return [title, "It was stopped early, and has played no other bot."];
  const isSolo = baselines[0].botScore !== undefined;
  const figure = isSolo ? score : percent;
  const rows = baselines.map(({ bot, matches, score, interval, botScore, unfinished }) => [
    tone.plain(bot),
    String(matches),
    ...(isSolo ? [figure(botScore)] : []),
    figure(score),
    interval ? interval.map(figure).join(" to ") : "",
    tone.quiet(matches === 0 ? "too slow for the time" : unfinished > 0 ? `${unfinished} unfinished` : ""),
  ]);
  const head = isSolo ? ["Beside", "Matches", "Its score", "Policy's"] : ["Against", "Matches", "Policy's wins"];
  const isBeaten = baselines.some(({ interval, botScore }) => interval && interval[1] < (botScore ?? 0.5));
  const lines = table([[...head, "95% interval"].map(tone.quiet), ...rows], isSolo ? "lrrrr" : "lrrr");
  return [
    title,
    "",
    ...lines,
    ...(isBeaten ? ["", "The policy is weaker than a baseline. More --time may help.", ADVICE] : []),
  ];
}

function percent(share: number | null | undefined): string {
  return typeof share === "number" ? `${Math.round(100 * share)}%` : "";
}

function score(value: number | null | undefined): string {
  return (
    value?.toLocaleString("en-US", {
      maximumSignificantDigits: 3,
      maximumFractionDigits: 0,
      roundingPriority: "morePrecision",
    }) ?? ""
  );
}
