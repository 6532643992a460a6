import { type Departure, seatStyle } from "@turnlog/engine";
import { describeLeaving } from "@turnlog/engine/internal";
import { commandHeading, type Narrations, type SeatedGame } from "@turnlog/presenter";
import type { ReactElement } from "react";
import { BOLD, DIM, gap, type Row, restyle, run, type StyledText, widthOf, wrap } from "../text/row.ts";
import { scrollTo } from "./list.tsx";
import { useRoom } from "./pane.tsx";
import { Heading, TextRows } from "./text.tsx";

const FURTHEST_LOOK_BACK = 200;
const LINES_PER_SENTENCE = 3;

interface LogProps {
  readonly seated: SeatedGame;
  readonly narrations: Narrations;
  readonly departures: readonly Departure[];
  readonly step: number;
  /** The index of the event in hand, if the step is being taken apart. */
  readonly event?: number;
  /** The number of steps in the match. */
  readonly length: number;
  /** What follows the last step. */
  readonly ending?: string;
  /** Leaves out earlier steps in which nothing was worth a sentence, such as most ticks of a real-time game. */
  readonly terse?: boolean;
  /** Fills spare room with the steps to come. Not for a seat, to whom they may give away what is still secret. */
  readonly looksAhead?: boolean;
}

/** The steps in sentences. It narrates only those in sight, so it costs the same wherever it is in a match. */
export function Log(props: LogProps): ReactElement {
  const { width, height } = useRoom();
  const log = { ...props, width };
  const room = height - 1;
  const present = presentRows(log);
  const first = scrollTo(0, present.chosen, room, present.rows.length, 1);
  const rows = present.rows.slice(first, first + room);
  // The command stays in sight while its events scroll under it.
  if (first > 0 && room > 2) rows[0] = present.rows[0];
  const oldest = Math.max(1, log.step - FURTHEST_LOOK_BACK);
  for (let step = log.step - 1; step >= oldest && rows.length < room; step--) {
    if (log.terse && log.narrations.at(step).events.length === 0) continue;
    rows.unshift(...otherRows(log, step).slice(rows.length - room));
  }
  for (let step = log.step + 1; log.looksAhead && step <= log.length && rows.length < room; step++) {
    rows.push(...otherRows(log, step).map((row) => restyle(row, DIM)));
  }
  const hidden = present.rows.length - first - room;
  return (
    <>
      <Heading title={hidden > 0 ? `Log (↓ ${hidden} more)` : "Log"} />
      <TextRows rows={rows.slice(0, room)} />
    </>
  );
}

type SizedLog = LogProps & { readonly width: number };

function presentRows(log: SizedLog): { rows: Row[]; chosen: number } {
  const { step, event } = log;
  const rows = commandRows(log, step);
  let chosen = 0;
  for (const { index, text } of step === 0 ? [] : log.narrations.at(step).events) {
    const isToCome = event !== undefined && index > event;
    if (event !== undefined && !isToCome) chosen = rows.length;
    rows.push(
      ...sentenceRows(log, run(text, { dim: isToCome, inverse: index === event }), index === event ? "›" : "│"),
    );
  }
  rows.push(...departureRows(log, step));
  if (log.ending !== undefined && step === log.length && event === undefined) {
    rows.push(...sentenceRows(log, run(log.ending, { color: "yellow", bold: true }), "■"));
    chosen = rows.length - 1;
  }
  return { rows, chosen };
}

function otherRows(log: SizedLog, step: number): Row[] {
  const events = log.narrations.at(step).events.flatMap(({ text }) => sentenceRows(log, run(text, DIM)));
  return [...commandRows(log, step), ...events, ...departureRows(log, step)];
}

function departureRows(log: SizedLog, step: number): Row[] {
  const { game, names } = log.seated;
  const left = log.departures.filter((departure) => departure.step === step);
  return left.flatMap((each) => sentenceRows(log, run(describeLeaving(game, names, each), { color: "yellow" })));
}

function commandRows(log: SizedLog, step: number): Row[] {
  const isPresent = step === log.step;
  const digits = String(log.length).length;
  const number = run(`${isPresent ? "▸" : " "}${String(step).padStart(digits)} `, isPresent ? BOLD : DIM);
  if (step === 0) return [[number, run("The match begins.", BOLD)]];
  const narration = log.narrations.at(step);
  const { name, color } = seatStyle(log.seated.game, narration.player);
  const words = [run(`${name}: `, { color, bold: isPresent }), run(commandHeading(narration), { bold: isPresent })];
  const rows = wrap(words, log.width - number.width, isPresent ? 2 : 1);
  return rows.map((row, index) => [index === 0 ? number : gap(number.width), ...row]);
}

function sentenceRows({ length, width }: SizedLog, words: StyledText, margin = " "): Row[] {
  const start = [gap(String(length).length), run(`${margin} `, { color: "yellow" }), gap(1)];
  return wrap([words], width - widthOf(start), LINES_PER_SENTENCE).map((row) => [...start, ...row]);
}
