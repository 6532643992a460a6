import { relative } from "node:path";
import { counted } from "@turnlog/base";
import { blocksWorthShowing, descend, everyBlock, placeNames, rowsOf, type Trace, type TraceRow } from "@turnlog/trace";
import { tone } from "../output.ts";

const SHOWN_DIFFERENCES = 10;
/** Deeper calls are indented no further. */
const MAX_INDENTS = 12;

/** A trace for people. `place` names the game and the step. */
export function describeTrace(trace: Trace, place: string, { all }: { all?: boolean }): string[] {
  const rows = rowsOf(trace, all ? everyBlock(trace) : blocksWorthShowing(trace));
  const { folder, nameOf } = placeNames(rows);
  const names = rows.map((row) => (row.kind === "code" && row.place ? tone.plain(nameOf(row.place)) : ""));
  const width = names.reduce((widest, { length }) => Math.max(widest, length), 0);
  return [
    `${tone.heading(`${place}.`)} ${tone.plain(trace.title)}`,
    ...(folder === undefined ? [] : [tone.quiet(`In ${folder}`)]),
    ...rows.map((row, index) => {
      const indent = "  ".repeat(Math.min(row.depth, MAX_INDENTS) + 1);
      return tone.quiet(names[index].padEnd(width)) + indent + drawRow(row);
    }),
    ...(rows.some(({ kind }) => kind === "fold") ? [tone.quiet("⋯ marks what is folded. --all unfolds it.")] : []),
    ...verdictOf(trace),
  ];
}

function drawRow({ kind, text }: TraceRow): string {
  if (kind === "code") return tone.plain(text);
  if (kind === "event") return tone.good(`▸ ${text}`);
  return kind === "notes" ? `  ${tone.command(text)}` : `  ${tone.quiet(`⋯ ${text}`)}`;
}

function verdictOf({ refusal, error, differences, omitted }: Trace): string[] {
  const more = differences.length - SHOWN_DIFFERENCES;
  return [
    ...(omitted > 0
      ? [tone.quiet(`The step is too long to keep whole: ${counted(omitted, "line")} are left out.`)]
      : []),
    ...(refusal ? [tone.bad(`Refused (${refusal.code}): ${refusal.message}`)] : []),
    ...(error === undefined ? [] : [tone.bad(`The step failed: ${error}`)]),
    ...(differences.length > 0 ? [tone.bad("Today's rules, traced above, decide otherwise than the record:")] : []),
    ...differences.slice(0, SHOWN_DIFFERENCES).map(({ message }) => `  ${tone.plain(message)}`),
    ...(more > 0 ? [tone.quiet(`  … and ${more} more, which verify lists.`)] : []),
  ];
}

/** All of a trace but its lines. */
export function traceAsJson({ step, player, command, events, refusal, error, differences, omitted }: Trace): object {
  return {
    step,
    player: player ?? null,
    command: command ?? null,
    events,
    refusal: refusal ?? null,
    error: error ?? null,
    differences: differences.map(({ stack: _, ...difference }) => difference),
    omitted,
  };
}

export function* linesAsJson(trace: Trace): Generator<object> {
  for (const node of descend(trace.nodes)) {
    if (node.kind !== "line") continue;
    const { place, notes, children } = node;
    const emitted = children.filter((child) => child.kind === "event");
    yield {
      file: relative(".", place.file),
      line: place.line,
      text: place.text,
      notes: [...notes, ...emitted.map(({ event }) => `emits ${JSON.stringify(event)}`)],
      events: emitted.map(({ index }) => index),
    };
  }
}
