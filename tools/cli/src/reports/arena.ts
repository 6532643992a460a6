import { stringify } from "csv-stringify/sync";
import type { ArenaReport, BotReport, SprtReport } from "turnlog/bots";
import { recordFile } from "#arena";
import { counted } from "#engine";
import { table, tone } from "../output.ts";

const COUNTS = ["played", "wins", "draws", "losses", "faults", "unfinished"] as const;

/** What the report says besides the results. */
interface Settings {
  readonly maxSteps: number;
  readonly records?: string;
  readonly lossesOf?: string;
}

export function arenaLines(report: ArenaReport, settings: Settings): string[] {
  const { game, games, seed, unfinished, winsBySeat, draws, sprt, bots, digest } = report;
  const { maxSteps, records, lossesOf } = settings;
  const share = (count: number): string => `${number(count)} (${((100 * count) / (games || 1)).toFixed(1)}%)`;
  const notes = [];
  if (winsBySeat.length > 1) {
    const seats = winsBySeat.map((wins, seat) => `seat ${seat}: ${share(wins)}`);
    notes.push(`Wins by seat: ${seats.join(", ")}. Draws: ${share(draws)}.`);
  }
  if (unfinished > 0) notes.push(`Unfinished after ${counted(maxSteps, "step")} (--max-steps): ${share(unfinished)}.`);
  if (sprt) notes.push(verdictOf(sprt, bots));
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
    ...notes,
    ...bots.flatMap((bot) => faultOf(bot, settings)),
    tone.quiet(`Digest: ${digest}`),
  ];
}

/** A row for each bot. A name that a spreadsheet would take for a formula gets a quote mark before it. */
export function arenaCsv({ bots }: ArenaReport): string {
  const rows = bots.map((bot) => [
    bot.name,
    ...COUNTS.map((count) => bot[count]),
    bot.meanScore,
    bot.elo,
    ...bot.eloInterval,
  ]);
  return stringify([["bot", ...COUNTS, "meanScore", "elo", "eloLow", "eloHigh"], ...rows], {
    escape_formulas: true,
    // A negative number is no formula.
    cast: { number: (value) => ({ value: String(value), escape_formulas: false }) },
  });
}

function standingsOf({ bots, unfinished }: ArenaReport): string[] {
  const counts = COUNTS.filter((count) => count !== "unfinished" || unfinished > 0);
  const rows = bots
    .toSorted((a, b) => b.elo - a.elo)
    .map((bot) => [
      tone.plain(bot.name),
      ...counts.map((count) => (count === "faults" && bot.faults > 0 ? tone.bad : tone.plain)(number(bot[count]))),
      bot.meanScore === null ? "-" : number(bot.meanScore, Math.abs(bot.meanScore) < 10 ? 3 : 1),
      ...(bots.length > 1 ? [signed(bot.elo), tone.quiet(bot.eloInterval.map(signed).join(" to "))] : []),
    ]);
  const headings = ["bot", ...counts, "mean score", ...(bots.length > 1 ? ["Elo", "95% interval"] : [])];
  return table([headings.map(tone.heading), ...rows], "l".padEnd(headings.length, "r"));
}

function verdictOf({ verdict, llr, bound, elo0, elo1 }: SprtReport, [first, second]: readonly BotReport[]): string {
  const evidence = tone.quiet(`(Elo ${elo0} against ${elo1}; LLR ${llr.toFixed(2)}, bounds ±${bound.toFixed(2)})`);
  if (verdict === "undecided") return `SPRT: undecided; it needs more --games. ${evidence}`;
  return `SPRT: ${(verdict === "better" ? tone.good : tone.bad)(`${first.name} is ${verdict} than ${second.name}.`)} ${evidence}`;
}

function faultOf({ name, firstFault }: BotReport, { records, lossesOf = name }: Settings): string[] {
  if (!firstFault) return [];
  const file = records !== undefined && lossesOf === name ? ` (${recordFile(records, firstFault.match)})` : "";
  const reason = firstFault.reason.split("\n").map((line) => `  ${tone.plain(line)}`);
  return [tone.bad(`The first fault of ${name}, in match ${firstFault.match}${file}:`), ...reason];
}

function number(value: number, digits = 0): string {
  return value.toLocaleString("en-US", { minimumFractionDigits: digits, maximumFractionDigits: digits });
}

function signed(value: number): string {
  return value.toLocaleString("en-US", { signDisplay: "exceptZero", maximumFractionDigits: 0, useGrouping: false });
}
