import { isContainer } from "@turnlog/base";
import type { Line, Panel } from "@turnlog/engine";
import { clamp } from "@turnlog/presenter";
import { Box } from "ink";
import type { ReactElement, ReactNode } from "react";
import { DIM, type Row, run, split, textOf } from "../text/row.ts";
import { type Binding, bothWays } from "../widgets/bindings.tsx";
import { Pane, useRoom } from "../widgets/pane.tsx";
import { Heading, TextRow } from "../widgets/text.tsx";
import { drawLine } from "./line.ts";

const COMFORTABLE_WIDTH = 34;

const SCROLL_ROWS = 3;

/** How far the panels that do not fit are scrolled. */
export class PanelScroll {
  rows = 0;
  /** The most rows that a column of the last frame had out of sight. */
  hidden = 0;
}

export function scrollBinding(scroll: PanelScroll): Binding {
  const move = (direction: number): void => {
    scroll.rows = clamp(Math.min(scroll.rows, scroll.hidden) + direction * SCROLL_ROWS, 0, scroll.hidden);
  };
  return { keys: ["[", "]"], help: "scroll long panels", act: bothWays(move) };
}

interface PanelsProps {
  readonly panels: readonly Panel[];
  readonly scroll: PanelScroll;
}

/** Panels one under another, and in more columns if there is width but no height. Those that come first get the room. */
export function Panels({ panels, scroll }: PanelsProps): ReactElement {
  const { width, height } = useRoom();
  const most = Math.max(1, Math.floor(width / COMFORTABLE_WIDTH));
  const columns: Panel[][] = [[]];
  for (const panel of panels) {
    const last = columns[columns.length - 1];
    if (last.length > 0 && columns.length < most && heightOf([...last, panel]) > height) columns.push([panel]);
    else last.push(panel);
  }
  return (
    <Box flexGrow={1} columnGap={1}>
      {columns.map((column, index) => (
        <Pane key={index}>
          <PanelColumn panels={column} scroll={scroll} />
        </Pane>
      ))}
    </Box>
  );
}

export function heightOf(panels: readonly Panel[]): number {
  return panels.reduce((sum, { lines }) => sum + 1 + lines.length, 0);
}

/** A line that happens to be cut between two words needs no ellipsis, which would cost a letter of the first. */
function cutAtWord(row: Row, width: number): Row {
  const [head, tail] = split(row, width);
  return textOf(tail).startsWith(" ") ? head : row;
}

function PanelColumn({ panels, scroll }: PanelsProps): ReactNode {
  const { width, height } = useRoom();
  const airy = heightOf(panels) + panels.length - 1 <= height;
  const rows = panels.flatMap((panel, index): (Panel | Line)[] => [
    ...(airy && index > 0 ? [""] : []),
    panel,
    ...panel.lines,
  ]);
  // The last row says what is out of sight.
  const room = rows.length <= height ? height : height - 1;
  const hidden = Math.max(0, rows.length - room);
  const first = Math.min(scroll.rows, hidden);
  scroll.hidden = Math.max(scroll.hidden, hidden);
  const notes = [first > 0 && `↑ ${first} more ([)`, first < hidden && `↓ ${hidden - first} more (])`];
  return (
    <>
      {rows
        .slice(first, first + room)
        .map((row, index) =>
          isPanel(row) ? (
            <Heading key={index} title={String(row.title)} look={{ color: row.color }} />
          ) : (
            <TextRow key={index} row={cutAtWord(drawLine(row), width)} />
          ),
        )}
      {hidden > 0 && <TextRow row={[run(notes.filter(Boolean).join("  "), DIM)]} />}
    </>
  );
}

function isPanel(row: Panel | Line): row is Panel {
  return isContainer(row) && "lines" in row;
}
