import type { DistributionReport, Estimate, GroupReport, UseReport } from "@turnlog/arena";
import { counted, quote, shortened } from "@turnlog/base";
import { tone } from "../output.ts";
import { histogramLines, intervalChart, rangeOf } from "./charts.ts";
import { digitsFor, intervalText, number, percent } from "./numbers.ts";
import { differingFields } from "./setups.ts";
import { table } from "./table.ts";

/** With more setups than this, their histograms and commands are left out. */
const MAX_DETAILED = 3;
const MAX_USES = 16;
const MAX_EFFECTS = 8;
/** Many cells of one field would tell one story, and push out all others. */
const EFFECTS_A_FIELD = 2;
const MAX_LABEL_LENGTH = 40;
const SHARES = [0, 1] as const;

interface Settings {
  readonly seed?: string;
  readonly bots?: readonly string[];
  readonly all?: boolean;
}

/** A group, and what tells it from the others: nothing, if it is alone. */
interface Labelled extends GroupReport {
  readonly label: string;
}

export function statsLines(groups: readonly GroupReport[], settings: Settings): string[] {
  const games = [...new Set(groups.map(({ game }) => game))];
  return games.flatMap((game, index) => [
    ...(index > 0 ? [""] : []),
    ...gameLines(game, labelled(groups.filter((group) => group.game === game)), settings),
  ]);
}

/** What the figures hide. */
export function statsWarnings(groups: readonly GroupReport[]): string[] {
  const total = (countOf: (group: GroupReport) => number): number =>
    groups.reduce((sum, group) => sum + countOf(group), 0);
  const ofAll = (count: number): string =>
    `${number(count)} of ${counted(
      total(({ games }) => games),
      "match",
      "matches",
    )}`;
  const [unfinished, forfeits] = [total((group) => group.unfinished), total((group) => group.forfeits)];
  const faults = total((group) => group.faults);
  const lacking = Object.keys(groups[0]?.measures ?? {})
    .map((name) => ({ name, count: total(({ games, measures }) => games - measures[name].count) }))
    .filter(({ count }) => count > 0);
  return [
    ...(unfinished > 0 ? [`${ofAll(unfinished)} did not finish. Each counts as it stood, with no winner.`] : []),
    ...(forfeits > 0
      ? [`A forfeit ended ${ofAll(forfeits)}. Each counts as it stood, as a win for the other side.`]
      : []),
    ...(faults > 0
      ? [`In ${ofAll(faults)} a bot failed or a seat ran out of time. That seat counts as having lost.`]
      : []),
    ...lacking.map(({ name, count }) => `${name} has no value in ${ofAll(count)}, which are left out of its mean.`),
  ];
}

function gameLines(game: string, groups: readonly Labelled[], { seed, bots, all }: Settings): string[] {
  const matches = counted(
    groups.reduce((sum, { games }) => sum + games, 0),
    "match",
    "matches",
  );
  const played = bots ? ` of ${bots.join(", ")}, seed ${seed}` : "";
  const detailed = all || groups.length <= MAX_DETAILED ? groups : [];
  const figureLines = (title: string, figureOf: (group: GroupReport) => DistributionReport): string[] => [
    ...distributionTable(
      title,
      groups.map((group) => ({ ...figureOf(group), label: group.label })),
    ),
    ...detailed
      .filter((group) => figureOf(group).histogram.length > 1)
      .flatMap((group) => [
        "",
        ...(group.label ? [`  ${tone.plain(group.label)}`] : []),
        ...histogramLines(figureOf(group)),
      ]),
  ];
  const sections = [
    [tone.heading(`${game}: ${matches}${played}`)],
    ...detailed.map(effectLines),
    figureLines("Length in steps", ({ steps }) => steps),
    winLines(groups),
    ...Object.keys(groups[0].measures).flatMap((name) =>
      groups.some(({ measures }) => measures[name].by)
        ? groups.map((group) => groupedLines(name, group, all))
        : [figureLines(name, ({ measures }) => measures[name])],
    ),
    ...detailed.map((group) => useLines(group, all)),
    detailed.length > 0 ? [] : [tone.quiet("--all prints each setup's histograms and commands.")],
  ];
  return sections.filter((lines) => lines.length > 0).flatMap((lines, index) => (index > 0 ? ["", ...lines] : lines));
}

function labelled(groups: readonly GroupReport[]): Labelled[] {
  const fields = differingFields(groups.map(({ setup }) => setup));
  const hasVersions = groups.some(({ rulesVersion }) => rulesVersion !== groups[0].rulesVersion);
  return groups.map((group) => {
    const parts = fields.map((field) => `${field.name}=${valueText(field.in(group.setup))}`);
    return { ...group, label: [...(hasVersions ? [`rules ${group.rulesVersion}`] : []), ...parts].join(" ") };
  });
}

/** The commands that go with winning most strongly, as far as the sample can tell. */
function effectLines({ label, commands }: Labelled): string[] {
  const supported = commands.filter(({ effect }) => effect.interval && effect.interval[0] > 0);
  const alike = (use: UseReport): UseReport[] =>
    supported.filter(({ type, field }) => type === use.type && field === use.field);
  const rows = supported
    .filter((use) => alike(use).indexOf(use) < EFFECTS_A_FIELD)
    .slice(0, MAX_EFFECTS)
    .map((use) => [
      `  ${useName(use)}`,
      meanText(use.byWinners),
      meanText(use.byOthers),
      meanText(use.effect),
      tone.quiet(intervalText(use.effect.interval, (end) => number(end, 2))),
      intervalChart(use.effect, SHARES),
    ]);
  const title = `Goes with winning ${label}`.trim();
  if (rows.length === 0) return [`${tone.heading(title)}  ${tone.quiet("no command stands out in so many matches")}`];
  return table([[title, "a winner", "another", "correlation", "95% interval"].map(tone.heading), ...rows], "lrrrr");
}

/** A row for each group of a measure, the largest first, and one for them all. */
function groupedLines(name: string, { label, measures }: Labelled, all = false): string[] {
  const { by = [], ...total } = measures[name];
  const shown = by.slice(0, all ? undefined : MAX_USES).map((part) => ({ ...part, label: valueText(part.group) }));
  return [
    ...distributionTable(`${name} ${label}`.trim(), [...shown, { ...total, label: "in all" }]),
    ...moreLines(by.length - shown.length),
  ];
}

function distributionTable(title: string, figures: readonly (DistributionReport & { label: string })[]): string[] {
  const range = rangeOf(figures);
  const digits = digitsFor(Math.max(...range.map(Math.abs)));
  const text = (value: number | null, isWhole = false): string =>
    value === null ? "-" : number(value, isWhole && Number.isInteger(value) ? 0 : digits);
  const rows = figures.map((figure) => {
    const { count, mean, interval, min, median, max, whole } = figure;
    return [
      `  ${tone.plain(figure.label)}`,
      number(count),
      ...[min, median, max].map((value) => text(value, whole)),
      text(mean),
      tone.quiet(intervalText(interval, text)),
      figures.length > 1 ? intervalChart(figure, range) : "",
    ];
  });
  return table(
    [[title, "matches", "min", "median", "max", "mean", "95% interval"].map(tone.heading), ...rows],
    "lrrrrrr",
  );
}

function winLines(groups: readonly Labelled[]): string[] {
  const rows = groups.flatMap(({ label, winsBySeat, winRates, draws, drawRate }) => {
    const rowOf = (name: string, count: number, rate: Estimate, even?: number): string[] => [
      `  ${tone.plain(`${label} ${name}`.trim())}`,
      number(count),
      ...rateCells(rate, even),
    ];
    const even =
      winRates.length > 1 ? winRates.reduce((sum, { mean }) => sum + (mean ?? 0), 0) / winRates.length : undefined;
    const seats = winRates.map((rate, seat) => rowOf(`seat ${seat}`, winsBySeat[seat], rate, even));
    return draws > 0 ? [...seats, rowOf("draws", draws, drawRate)] : seats;
  });
  return table([["Wins", "matches", "share", "95% interval"].map(tone.heading), ...rows], "lrrr");
}

function useLines({ label, commands, omittedFields, winRates }: Labelled, all = false): string[] {
  if (commands.length === 0) return [];
  const even = winRates.reduce((sum, { mean }) => sum + (mean ?? 0), 0) / winRates.length;
  const types = commands.filter(({ field }) => field === undefined);
  const values = commands.filter(({ field }) => field !== undefined);
  const rowOf = (use: UseReport): string[] => [
    `  ${useName(use)}`,
    meanText(use.byWinners),
    meanText(use.byOthers),
    number(use.seats),
    ...rateCells(use.winRate, even),
  ];
  const headings = [`Commands ${label}`.trim(), "a winner", "another", "seats", "that won", "95% interval"];
  const shown = all ? values : values.filter((use) => use.byWinners.mean !== use.byOthers.mean).slice(0, MAX_USES);
  return [
    ...table([headings.map(tone.heading), ...[...types, ...shown].map(rowOf)], "lrrrrr"),
    ...moreLines(values.length - shown.length),
    ...(omittedFields.length > 0 ? [tone.quiet(`  Too many values to list: ${omittedFields.join(", ")}`)] : []),
    tone.quiet(
      "  Uses in a match by a winner and by another seat; the seats that used it, and the part of them that won.",
    ),
  ];
}

function useName({ type, field, value }: UseReport): string {
  return tone.plain(field === undefined ? type : `${type} ${field}=${valueText(value)}`);
}

function meanText({ mean }: Estimate): string {
  return mean === null ? "-" : number(mean, 2);
}

function moreLines(hidden: number): string[] {
  return hidden > 0 ? [tone.quiet(`  … ${number(hidden)} more; --all prints them`)] : [];
}

function rateCells(rate: Estimate, even: number | undefined): string[] {
  const share = rate.mean === null ? "-" : percent(rate.mean);
  return [share, tone.quiet(intervalText(rate.interval, percent)), intervalChart(rate, SHARES, even)];
}

function valueText(value: unknown): string {
  return typeof value === "string" && value !== ""
    ? shortened(value, MAX_LABEL_LENGTH)
    : quote(value, MAX_LABEL_LENGTH);
}
