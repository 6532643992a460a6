import { basename } from "node:path";
import type { Trace, TraceOutline, TraceRow } from "@turnlog/trace";
import { Box } from "ink";
import type { ReactElement, ReactNode } from "react";
import { DIM, fit, gap, type Look, type Row, restyle, run, wrap } from "../text/row.ts";
import { useScroll } from "../widgets/list.tsx";
import { Pane, useRoom } from "../widgets/pane.tsx";
import { Heading, Paragraph, TextRows } from "../widgets/text.tsx";

/** Code needs more room than the state tree. Where that would leave none for the board, it has the whole width. */
const WIDTH = { share: 0.55, least: 36, narrowestBoard: 24 };
const NUMBER_WIDTH = 4;
const MAX_INDENT = 8;
const ROWS_A_LINE = 3;
const DRAWN: Readonly<Record<TraceRow["kind"], { mark: string; look: Look }>> = {
  code: { mark: "", look: {} },
  notes: { mark: "  ", look: { color: "cyan" } },
  event: { mark: "▸ ", look: { color: "green" } },
  fold: { mark: "  ⋯ ", look: DIM },
};

type TraceProps = { readonly outline: TraceOutline | string };

/** Something with the trace on its right, if there is one. */
export function WithTrace({ outline, children }: Partial<TraceProps> & { readonly children: ReactNode }): ReactElement {
  const { width } = useRoom();
  const wanted = Math.max(WIDTH.least, Math.floor(width * WIDTH.share));
  const isAlone = outline !== undefined && width - wanted <= WIDTH.narrowestBoard;
  return (
    <Box flexGrow={1} columnGap={1}>
      {!isAlone && <Pane>{children}</Pane>}
      {outline !== undefined && (
        <Pane width={isAlone ? width : wanted}>
          <TracePane outline={outline} />
        </Pane>
      )}
    </Box>
  );
}

function TracePane({ outline }: TraceProps): ReactElement {
  const place = typeof outline === "string" ? undefined : outline.row?.place;
  return (
    <>
      <Heading title={place ? `Code: ${basename(place.file)}:${place.line}` : "Code"} />
      {typeof outline === "string" ? (
        <Paragraph row={[run(outline, DIM)]} limit={ROWS_A_LINE} />
      ) : (
        <Lines outline={outline} />
      )}
    </>
  );
}

function Lines({ outline: { trace, rows, chosen } }: { readonly outline: TraceOutline }): ReactElement {
  const { width, height } = useRoom();
  const warning = warningOf(trace);
  const warningRows = warning === undefined ? [] : wrap([run(warning, { color: "red" })], width, 2);
  const room = Math.max(1, height - 1 - warningRows.length);
  const first = useScroll(chosen, room, rows.length, 2);
  const drawn = rows.slice(first, first + room).map((row, index) => drawRow(row, width, first + index === chosen));
  // Long lines take several rows each, and may have pushed the chosen one out of sight.
  const excess = drawn.slice(0, chosen - first + 2).flat().length - room;
  const start = Math.max(0, Math.min(excess, drawn.slice(0, chosen - first).flat().length));
  return <TextRows rows={[...warningRows, ...drawn.flat().slice(start, start + room)]} />;
}

function warningOf({ error, differences }: Trace): string | undefined {
  if (differences.length === 0) return error;
  return `Today's rules decide otherwise. ${differences[0].message}`;
}

function drawRow({ kind, depth, text, place }: TraceRow, width: number, isChosen: boolean): Row[] {
  const { mark, look } = DRAWN[kind];
  const indent = Math.min(depth, MAX_INDENT) + 1;
  const margin = 1 + NUMBER_WIDTH + indent + mark.length;
  const number = kind === "code" && place ? String(place.line) : "";
  const lead = [run(isChosen ? "›" : " "), run(number.padStart(NUMBER_WIDTH), DIM), gap(indent), run(mark, look)];
  return wrap([run(text, look)], Math.max(1, width - margin), ROWS_A_LINE)
    .map((part, index) => [...(index === 0 ? lead : [gap(margin)]), ...part])
    .map((row) => (isChosen ? restyle(fit(row, width), { inverse: true, dim: false, color: undefined }) : row));
}
