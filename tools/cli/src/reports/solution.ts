import { counted, isContainer, quote, sameJson } from "@turnlog/base";
import type { Exploitability, Solution, TableEntry } from "@turnlog/bots";
import { describeCommand, type Game, type Metric, seatStyle } from "@turnlog/engine";
import { tone } from "../output.ts";
import { table } from "./table.ts";

/** A larger policy is for its file. */
const MAX_STATES_SHOWN = 30;
const MAX_FIELD_LENGTH = 40;
const ROUNDING = 1e-12;
const UNITS: Readonly<Record<Metric, string>> = {
  score: "in the game's scores",
  wins: "with 1 for a win and -1 for a loss",
};

export function solutionLines(game: Game, solution: Solution): string[] {
  const { informationStates, iterations, values, exploitability, metric, policy } = solution;
  const seats = values.map((value, seat) => `${tone.plain(seatStyle(game, seat).name)} ${figure(value, "exceptZero")}`);
  return [
    tone.heading(
      `${game.name}: ${counted(informationStates, "information state")}, ${counted(iterations, "iteration")}`,
    ),
    "",
    ...(informationStates > 0 && informationStates <= MAX_STATES_SHOWN
      ? [...policyLines(game, policy.states), ""]
      : []),
    `Value of a match, ${UNITS[metric]}: ${seats.join(", ")}.`,
    `Exploitability: ${figure(exploitability)}. The true values lie within twice that.`,
  ];
}

export function exploitabilityLines(game: Game, spec: string, found: Exploitability): string[] {
  const { informationStates, exploitability, metric, samples } = found;
  const method =
    samples === undefined
      ? "This is exact: every way that the bot's dice can fall was listed."
      : `This is an estimate from ${counted(samples, "sample")} of the bot's play. It errs high, and less so with more --samples.`;
  return [
    tone.heading(`${game.name}: ${counted(informationStates, "information state")}`),
    "",
    `Exploitability of ${tone.plain(spec)}, ${UNITS[metric]}: ${figure(exploitability)} a match.`,
    tone.quiet(method),
  ];
}

/** A row for each information state, with a column for each field of the view that tells a seat's states apart. */
function policyLines(game: Game, states: readonly TableEntry[]): string[] {
  const fieldOf = ({ view }: TableEntry, name: string): unknown => (isContainer(view) ? view[name] : undefined);
  const differs = (name: string): boolean =>
    states.some((a) => states.some((b) => a.player === b.player && !sameJson(fieldOf(a, name), fieldOf(b, name))));
  const fields = [...new Set(states.flatMap(({ view }) => Object.keys(view)))].filter(differs);
  const rows = states.map((entry) => {
    const plays = entry.choices
      .map(({ command, probability }) => ({ command, percent: Math.round(100 * probability) }))
      .filter(({ percent }) => percent > 0)
      .map(({ command, percent }) => `${describeCommand(game, command, entry.view)} ${percent}%`);
    const seen = fields.map((name) => quote(fieldOf(entry, name), MAX_FIELD_LENGTH));
    return [seatStyle(game, entry.player).name, ...seen, plays.join(", ")].map(tone.plain);
  });
  return table([["seat", ...fields, "plays"].map(tone.heading), ...rows]);
}

function figure(value: number, signDisplay: "auto" | "exceptZero" = "auto"): string {
  const isTiny = signDisplay === "auto" && value > ROUNDING && value < 0.0001;
  const digits = isTiny ? { maximumSignificantDigits: 2 } : { minimumFractionDigits: 4, maximumFractionDigits: 4 };
  return value.toLocaleString("en-US", { signDisplay, ...digits });
}
