import { Box } from "ink";
import type { ReactElement, ReactNode } from "react";
import { Pane, type Size, useRoom } from "../widgets/pane.tsx";

export const PANEL_WIDTH = { least: 16, ample: 30 };
export const LOG_WIDTH = { least: 30, ample: 40 };
export const LOG_HEIGHT = { least: 4, fair: 6, ample: 9 };

interface ArrangementProps {
  /** The board, and its size. */
  readonly children: ReactNode;
  readonly board: Size;
  /** The panels on each side of it, if there are any. */
  readonly left: ReactNode;
  readonly right: ReactNode;
  /** The height to keep for the panels. */
  readonly panelRows: number;
  readonly log: ReactNode;
}

/** The log goes under everything if there is room, else under the board, else under the panels. */
export function Arrangement({ children, board, left, right, panelRows, log }: ArrangementProps): ReactElement {
  const { width, height } = useRoom();
  const spare = { width: width - board.width - 1, height: height - board.height };
  const sides = Number(Boolean(left)) + Number(Boolean(right));
  const overLog = (upper: ReactNode, rows: number): ReactElement => (
    <>
      <Pane height={Math.max(0, rows)}>{upper}</Pane>
      <Pane>{log}</Pane>
    </>
  );
  const columns = (before: ReactNode, middle: ReactNode, after: ReactNode): ReactElement => (
    <Box flexGrow={1} flexBasis={0} columnGap={1}>
      {before && <Pane>{before}</Pane>}
      <Pane width={board.width}>{middle}</Pane>
      {after && <Pane>{after}</Pane>}
    </Box>
  );

  if (sides === 0 || spare.width < sides * PANEL_WIDTH.least) {
    const isBeside = spare.width >= (spare.height < LOG_HEIGHT.least ? PANEL_WIDTH.least : LOG_WIDTH.ample);
    return isBeside ? columns(undefined, children, log) : overLog(children, board.height);
  }
  const isRoomierAside = sides === 1 && spare.width >= LOG_WIDTH.ample && height - panelRows > 2 * spare.height;
  if (spare.height < LOG_HEIGHT.least || isRoomierAside) {
    const rows = Math.min(panelRows + Number(isRoomierAside), height - LOG_HEIGHT.least);
    return right ? columns(left, children, overLog(right, rows)) : columns(overLog(left, rows), children, undefined);
  }
  const band = Math.max(board.height, panelRows);
  const wanted = board.width < LOG_WIDTH.ample ? LOG_HEIGHT.least : LOG_HEIGHT.ample;
  if (height - band < wanted && board.width >= LOG_WIDTH.least)
    return columns(left, overLog(children, board.height), right);
  return overLog(columns(left, children, right), Math.min(band, height - LOG_HEIGHT.least));
}
