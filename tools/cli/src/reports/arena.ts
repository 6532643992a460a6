import { recordFile } from "@turnlog/arena";
import { counted } from "@turnlog/base";
import type { ArenaReport, BotReport, SprtReport } from "@turnlog/bots";
import type { Metric } from "@turnlog/engine";
import { tone } from "../output.ts";
import { digitsFor, intervalText, number, percent } from "./numbers.ts";
import { csvOf, table } from "./table.ts";

const COUNTS = ["played", "wins", "draws", "losses", "faults", "unfinished"] as const;
/** More bots than this would not fit across a terminal. */
const MAX_HEAD_TO_HEAD = 12;
const METRIC_NOTES: Readonly<Record<Metric, string>> = {
  wins: "a match is won, drawn or lost",
  score: "a match is worth the lead in its scores",
};

/** What the report says besides the results. */
interface Settings {
  readonly sides: number;
  readonly maxSteps: number;
  readonly records?: string;
  readonly lossesOf?: string;
}

export function arenaLines(report: ArenaReport, settings: Settings): string[] {
  const { game, games, seed, unfinished, winsBySeat, draws, sprt, bots, metric, digest } = report;
  const { sides, maxSteps, records, lossesOf } = settings;
  const share = (count: number): string => `${number(count)} (${percent(count / (games || 1))})`;
  const notes = bots.length > 1 ? [`Rated by ${metric}: ${METRIC_NOTES[metric]}.`] : [];
  if (bots.length > 1 && sides === 1 && metric === "wins") {
    notes.push("Bots are compared seed by seed. If both won or both lost, the higher score is the better.");
  }
  if (sides > 1) {
    const seats = winsBySeat.map((wins, seat) => `seat ${seat}: ${share(wins)}`);
    notes.push(`Wins by seat: ${seats.join(", ")}. Draws: ${share(draws)}.`);
  }
  if (unfinished > 0) notes.push(`Unfinished after ${counted(maxSteps, "step")} (--max-steps): ${share(unfinished)}.`);
  if (sprt) notes.push(verdictOf(sprt, report), ...smallLeadOf(report));
  if (records !== undefined) {
    notes.push(
      tone.plain(`${lossesOf === undefined ? "The records" : `The losses of ${lossesOf}`} are in ${records}.`),
    );
  }
  return [
    tone.heading(`${game}: ${counted(games, "match", "matches")}, seed ${seed}`),
    "",
    ...standingsOf(report),
    "",
    ...headToHeadOf(report),
    ...notes,
    ...bots.flatMap((bot) => faultOf(bot, settings)),
    tone.quiet(`Digest: ${digest}`),
  ];
}

/** A row for each bot. */
export function arenaCsv({ bots, metric }: ArenaReport): string {
  const rows = bots.map((bot) => [
    bot.name,
    ...COUNTS.map((count) => bot[count]),
    bot.meanScore,
    bot.elo,
    ...bot.eloInterval,
    ...(bot.meanScoreInterval ?? [null, null]),
    metric,
  ]);
  const figures = ["meanScore", "elo", "eloLow", "eloHigh", "meanScoreLow", "meanScoreHigh", "metric"];
  return csvOf([["bot", ...COUNTS, ...figures], ...rows]);
}

function standingsOf({ bots, unfinished }: ArenaReport): string[] {
  const counts = COUNTS.filter((count) => count !== "unfinished" || unfinished > 0);
  const rows = bots
    .toSorted((a, b) => b.elo - a.elo)
    .map((bot) => [
      tone.plain(bot.name),
      ...counts.map((count) => (count === "faults" && bot.faults > 0 ? tone.bad : tone.plain)(number(bot[count]))),
      bot.meanScore === null ? "-" : number(bot.meanScore, digitsFor(bot.meanScore)),
      tone.quiet(intervalText(bot.meanScoreInterval, (end) => number(end, digitsFor(bot.meanScore ?? 0)))),
      ...(bots.length > 1 ? [signed(bot.elo), tone.quiet(bot.eloInterval.map(signed).join(" to "))] : []),
    ]);
  const headings = [
    "bot",
    ...counts,
    "mean score",
    "95% interval",
    ...(bots.length > 1 ? ["Elo", "95% interval"] : []),
  ];
  return table([headings.map(tone.heading), ...rows], "l".padEnd(headings.length, "r"));
}

/** Rows and columns are in the order of the standings. */
function headToHeadOf({ bots, headToHead }: ArenaReport): string[] {
  if (bots.length < 2 || bots.length > MAX_HEAD_TO_HEAD) return [];
  const order = [...bots.keys()].sort((a, b) => bots[b].elo - bots[a].elo);
  const cellOf = (a: number, b: number): string => {
    const met = headToHead[a][b];
    if (!met) return tone.quiet("-");
    const [low, high] = met.interval;
    return (low > 0.5 ? tone.good : high < 0.5 ? tone.bad : tone.plain)(percent(met.share));
  };
  const headings = ["share of the points", ...order.map((_, place) => `v ${place + 1}`)];
  const rows = order.map((a, place) => [tone.plain(`${place + 1} ${bots[a].name}`), ...order.map((b) => cellOf(a, b))]);
  return [...table([headings.map(tone.heading), ...rows], "l".padEnd(headings.length, "r")), ""];
}

/** "Not better" means less than the bounds ask for, which under a metric with small leads may still be a clear lead. */
function smallLeadOf({ sprt, headToHead }: ArenaReport): string[] {
  const met = headToHead[0][1];
  if (sprt?.verdict !== "not better" || !met || met.share <= 0.5) return [];
  const share = `${percent(met.share)} of the points (${intervalText(met.interval, percent)})`;
  return [`It took ${share}. Narrower bounds for --sprt look for a smaller gain.`];
}

function verdictOf(
  { verdict, llr, bound, elo0, elo1 }: SprtReport,
  { bots: [first, second], unfinished }: ArenaReport,
): string {
  const evidence = tone.quiet(`(Elo ${elo0} against ${elo1}; LLR ${llr.toFixed(2)}, bounds ±${bound.toFixed(2)})`);
  const lack = unfinished > 0 ? "more --games, or fewer of them unfinished" : "more --games";
  if (verdict === "undecided") return `SPRT: undecided; it needs ${lack}. ${evidence}`;
  return `SPRT: ${(verdict === "better" ? tone.good : tone.bad)(`${first.name} is ${verdict} than ${second.name}.`)} ${evidence}`;
}

function faultOf({ name, firstFault }: BotReport, { records, lossesOf = name }: Settings): string[] {
  if (!firstFault) return [];
  const file = records !== undefined && lossesOf === name ? ` (${recordFile(records, firstFault.match)})` : "";
  const reason = firstFault.reason.split("\n").map((line) => `  ${tone.plain(line)}`);
  return [tone.bad(`The first fault of ${name}, in match ${firstFault.match}${file}:`), ...reason];
}

function signed(value: number): string {
  return value.toLocaleString("en-US", { signDisplay: "exceptZero", maximumFractionDigits: 0, useGrouping: false });
}
