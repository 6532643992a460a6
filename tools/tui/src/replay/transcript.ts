import { printable, sameJson } from "@turnlog/base";
import { seatLabel, seatStyle, type Viewer } from "@turnlog/engine";
import { describeLeaving, eachAlone, isUnseen, narrateAndFold, narrateRaw } from "@turnlog/engine/internal";
import {
  commandHeading,
  countUpTo,
  describeEnding,
  describeSwing,
  type JudgeFor,
  type OpenedRecord,
  scanChances,
  sidesOf,
  swingsOf,
  Viewpoint,
  viewerName,
} from "@turnlog/presenter";
import { collect } from "@turnlog/record/internal";
import { sceneText } from "../scene/scene-text.tsx";

/**
 * A match through the record's step `last` as lines of plain text, with the scene at that step. Steps that the viewer
 * does not see are left out, and the others are numbered without gaps.
 */
export function* transcript(
  opened: OpenedRecord,
  viewer: Viewer,
  last: number,
  judgeFor?: JudgeFor,
): Generator<string> {
  yield* [transcriptTitle(opened, viewer), ""];
  const seen = seenSteps(opened, viewer, 0);
  yield* transcriptSteps(opened, viewer, seen, 0, last);
  yield* transcriptEnd(opened, viewer, seen, last);
  if (!judgeFor || !opened.timeline) return;
  const sides = sidesOf(opened.timeline);
  const swings = swingsOf(collect(scanChances(opened.timeline, judgeFor(opened.timeline), viewer)), last);
  yield* ["", swings.length > 0 ? "The chances to win swung most at:" : "The chances to win never swung much."];
  for (const swing of swings) yield printable(`step ${countUpTo(seen, swing.step)}  ${describeSwing(swing, sides)}`);
}

/** As `transcript`, for a record that is being written. It ends with the record, or at step `last`. */
export async function* followTranscript(
  first: OpenedRecord,
  updates: AsyncIterator<OpenedRecord, void>,
  viewer: Viewer,
  last = Number.POSITIVE_INFINITY,
): AsyncGenerator<string> {
  yield* [transcriptTitle(first, viewer), ""];
  let opened = first;
  let told = 0;
  const seen: number[] = [];
  for (;;) {
    const known = Math.min(opened.record.length, last);
    for (const step of seenSteps(opened, viewer, told)) seen.push(step);
    yield* transcriptSteps(opened, viewer, seen, told, known);
    told = known;
    const update = opened.record.ending || told === last ? undefined : await updates.next();
    if (!update || update.done) break;
    const kept = update.value.record === opened.record ? told : stepsInCommon(opened, update.value, told);
    const standing = countUpTo(seen, kept);
    if (standing < countUpTo(seen, told)) yield `Undone: back at step ${standing}.`;
    seen.length = standing;
    [opened, told] = [update.value, kept];
  }
  yield* transcriptEnd(opened, viewer, seen, told);
}

/** The record's numbers for the steps that exist for a viewer, after step `from`. */
function seenSteps({ record, timeline }: OpenedRecord, viewer: Viewer, from: number): number[] {
  const steps = Array.from({ length: record.length - from }, (_, index) => from + index + 1);
  if (!timeline?.game.viewEvent || viewer === "all") return steps;
  const around = (step: number): [object, object] => [timeline.stateAt(step - 1), timeline.stateAt(step)];
  return steps.filter((step) => !isUnseen(timeline.game, viewer, timeline.step(step), () => around(step)));
}

function stepsInCommon({ record: old }: OpenedRecord, { record: now }: OpenedRecord, most: number): number {
  let count = 0;
  while (count < Math.min(most, now.length) && sameJson(old.step(count + 1), now.step(count + 1))) count++;
  return count;
}

function transcriptTitle({ record, timeline }: OpenedRecord, viewer: Viewer): string {
  const { game, names } = record.header;
  const seats = names.map((_, seat) => seatLabel(timeline?.game, names, seat)).join(", ");
  return printable(`${game}: ${seats}${viewer === "all" ? "" : `, as ${viewerName(timeline?.game, viewer)} sees it`}`);
}

/** The steps after step `from`, through step `to`, as lines of plain text. */
function* transcriptSteps(
  { record, timeline }: OpenedRecord,
  viewer: Viewer,
  seen: readonly number[],
  from: number,
  to: number,
): Generator<string> {
  const rebases = new Set(record.bases.map(({ step }) => step));
  const departures = (step: number): string[] =>
    record.departures
      .filter((left) => left.step === step)
      .map((left) => printable(describeLeaving(timeline?.game, record.header.names, left)));
  if (from === 0 && to > 0) yield* departures(0);
  let state: object | undefined;
  for (let step = from + 1; step <= to; step++) {
    if (!state || rebases.has(step - 1)) state = timeline?.stateAt(step - 1);
    const { player, command, events } =
      timeline && state
        ? narrateAndFold(timeline.game, state, timeline.step(step), viewer)
        : narrateRaw(record.step(step));
    const number = countUpTo(seen, step);
    if (seen[number - 1] === step) {
      const { name } = seatStyle(timeline?.game, player);
      yield printable(`step ${number}  ${name}: ${commandHeading({ command, events })}`.trimEnd());
    }
    for (const { text } of events) yield `    ${printable(text)}`;
    yield* departures(step);
  }
}

/** The scene after a step, and how the match ended if that is its last. */
function transcriptEnd(opened: OpenedRecord, viewer: Viewer, seen: readonly number[], step: number): string[] {
  const { record, timeline } = opened;
  const number = countUpTo(seen, step);
  const viewpoint = new Viewpoint(opened, viewer);
  viewpoint.seek(seen[number - 1] ?? 0);
  const scene = viewpoint.scene();
  const { names } = record.header;
  const lineup = { game: timeline?.game, names, teams: timeline?.teams ?? eachAlone(names.length) };
  const ending = number === seen.length && record.ending ? `  ${describeEnding(lineup, record.ending, viewer)}` : "";
  return ["", ...(scene ? [sceneText(scene), ""] : []), printable(`step ${number}/${seen.length}${ending}`)];
}
