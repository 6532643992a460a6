import { counted } from "@turnlog/base";
import { type Game, seatStyle } from "@turnlog/engine";
import type { Candidate, Reasons, ReplayController } from "@turnlog/presenter";
import { Box } from "ink";
import type { ReactElement, ReactNode } from "react";
import { BOLD, DIM, fit, gap, type Row, run, wrap } from "../text/row.ts";
import { Pane, useRoom } from "../widgets/pane.tsx";
import { Heading, Spread, TextRows } from "../widgets/text.tsx";
import { sparkline } from "./watches.tsx";

/** The heights that the key goes through. */
export const NOTE_ROWS = [3, 8, 0];
/** The scene keeps at least this much of the screen. */
const ROWS_FOR_THE_REST = 14;
const REASONS_SHARE = 0.6;
const NAME_WIDTH = 9;

type NotesProps = Pick<ReplayController, "notes" | "viewpoint">;

/** Why a bot made the move in hand, beside each seat's value over the match. It is there only if the record has notes. */
export function NotesPane({ notes, viewpoint, rows }: NotesProps & { readonly rows: number }): ReactNode {
  const screen = useRoom();
  const height = Math.min(rows, screen.height - ROWS_FOR_THE_REST);
  if (height <= 0 || !notes.exist) return null;
  const hasValues = notes.values.length > 0;
  return (
    <Box height={height + 1} flexShrink={0} columnGap={1}>
      <Pane width={hasValues ? Math.floor(screen.width * REASONS_SHARE) : screen.width}>
        <ReasonList game={viewpoint.opened.timeline?.game} reasons={notes.reasons} />
      </Pane>
      {hasValues && (
        <Pane>
          <Courses notes={notes} viewpoint={viewpoint} />
        </Pane>
      )}
    </Box>
  );
}

/** If there are more seats than rows, the one that has just played is among those shown. */
function Courses({ notes: { values }, viewpoint }: NotesProps): ReactElement {
  const { step, length, opened, viewer } = viewpoint;
  const room = useRoom();
  const [game, width, height] = [opened.timeline?.game, room.width, room.height - 1];
  const seats = [...new Set(values.map(({ player }) => player))].sort((a, b) => a - b);
  const first = Math.max(0, seats.indexOf(step > 0 ? opened.record.step(step).player : 0) - height + 1);
  const rows = seats.slice(first, first + height).map((seat): Row => {
    const found = values.filter(({ player }) => player === seat);
    // A seat's view of the match does not give away what is to come.
    const course = { found, steps: found.map((point) => point.step), reached: viewer === "all" ? length : step };
    const { name, color } = seatStyle(game, seat);
    return [
      ...fit([run(name, { color })], NAME_WIDTH - 1),
      gap(1),
      ...sparkline(course, step, length, width - NAME_WIDTH),
    ];
  });
  return (
    <>
      <Heading title="Value" />
      <TextRows rows={rows} />
    </>
  );
}

function ReasonList({
  game,
  reasons,
}: {
  readonly game: Game | undefined;
  readonly reasons: Reasons | undefined;
}): ReactElement {
  const { width, height } = useRoom();
  const { value, candidates = [], remark } = reasons ?? {};
  const whose = reasons ? `: ${seatStyle(game, reasons.player).name}` : "";
  const remarkRows =
    remark === undefined ? [] : wrap([run(remark)], width, Math.max(1, height - 1 - candidates.length));
  return (
    <>
      <Heading title={`Why${whose}${value === undefined ? "" : `, value ${figure(value)}`}`} />
      {candidates.slice(0, height - 1 - remarkRows.length).map((candidate, index) => (
        <CandidateRow key={index} {...candidate} />
      ))}
      <TextRows rows={reasons ? remarkRows : [[run("No note on this step.", DIM)]]} />
    </>
  );
}

function CandidateRow({ label, value, visits, isPlayed }: Candidate): ReactElement {
  const figures = [
    run(value === undefined ? "" : figure(value), isPlayed ? BOLD : {}),
    run(visits === undefined ? "" : counted(visits, "visit").padStart("1,000 visits".length + 1), DIM),
  ];
  return (
    <Spread left={[run(isPlayed ? "▸ " : "  ", { color: "cyan" }), run(label, isPlayed ? BOLD : {})]} right={figures} />
  );
}

function figure(value: number): string {
  return Math.abs(value) < 10 ? value.toFixed(3) : value.toLocaleString("en-US", { maximumFractionDigits: 1 });
}
