import type { Viewer } from "turnlog";
import { narrateAndFold, narrateRaw, printable, seatLabel, seatStyle } from "#engine";
import { drawLine } from "../scene/line.ts";
import { Stage } from "../scene/stage.ts";
import { textOf } from "../text/row.ts";
import { describeEnding, viewerName } from "../widgets/header.ts";
import { Playhead, type Reel } from "./playhead.ts";

const PAGE = { width: 100, height: 64 };

/** The first line of a match as plain text. */
export function transcriptTitle({ record, timeline }: Reel, viewer: Viewer): string {
  const { game, names } = record.header;
  const seats = names.map((_, seat) => seatLabel(timeline?.game, names, seat)).join(", ");
  return printable(`${game}: ${seats}${viewer === "all" ? "" : `, as ${viewerName(timeline?.game, viewer)} sees it`}`);
}

/** The steps after step `from`, through step `to`, as lines of plain text. */
export function* transcriptSteps(
  { record, timeline }: Reel,
  viewer: Viewer,
  from: number,
  to: number,
): Generator<string> {
  const rebases = new Set(record.bases.map(({ step }) => step));
  let state: object | undefined;
  for (let step = from + 1; step <= to; step++) {
    if (!state || rebases.has(step - 1)) state = timeline?.stateAt(step - 1);
    const { player, command, events } =
      timeline && state
        ? narrateAndFold(timeline.game, state, timeline.step(step), viewer)
        : narrateRaw(record.step(step));
    yield printable(`step ${step}  ${seatStyle(timeline?.game, player).name}: ${command ?? "(hidden)"}`);
    for (const { text } of events) yield `    ${printable(text)}`;
  }
}

/** The scene after a step, and how the match ended if that is its last. */
export function transcriptEnd(reel: Reel, viewer: Viewer, step: number): string[] {
  const { record, timeline } = reel;
  const playhead = new Playhead(reel, viewer);
  playhead.seek(step);
  const scene = playhead.scene();
  const rows = scene
    ? [drawLine(scene.status ?? ""), ...new Stage().draw(scene, () => [], PAGE, { shaded: false })]
    : [];
  const picture = rows.map((row) => textOf(row).trimEnd()).join("\n");
  const cast = { game: timeline?.game, names: record.header.names };
  const ending = playhead.isAtEnd && record.ending ? `  ${describeEnding(cast, record.ending, viewer)}` : "";
  return ["", ...(scene ? [picture.trimEnd(), ""] : []), printable(`step ${step}/${record.length}${ending}`)];
}
