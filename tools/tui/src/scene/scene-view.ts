import { messageOf } from "@turnlog/base";
import type { Grid, Hand, Panel, Scene, ScreenPart } from "@turnlog/engine";
import { type Block, beside, blockWidth, fill, type Pane, type Size } from "../text/block.ts";
import { run, wrap } from "../text/row.ts";
import { Camera } from "./camera.ts";
import { drawGrid, type GridOptions } from "./grid.ts";
import { cellsWithin, gridSize, type Scale, scalesOf } from "./grid-scale.ts";
import { drawHands } from "./hands.ts";
import { drawPanels, heightOf, PanelScroll } from "./panels.ts";
import { filled, sideBySide, stacked, withLog } from "./panes.ts";

const PANEL_WIDTH = { least: 16, ample: 30 };
const LOG_WIDTH = { least: 30, ample: 40 };
const WIDEST_CELL = 12;
const SHARED_FROM = 70;
const LOG_HEIGHT = { least: 4, fair: 6, ample: 9 };

/** What stands on the screen: the board, and the panels on each side of it. */
interface Parts {
  readonly board: Block;
  readonly left: readonly Panel[];
  readonly right: readonly Panel[];
  /** The height to keep for the panels. */
  readonly panelRows: number;
}

/** Lays out a scene and the log in the way that suits the scene's shape. */
export class SceneView {
  readonly camera = new Camera();
  readonly panelScroll = new PanelScroll();
  // Panels and hands grow and shrink as a match goes on. The log keeps clear of their largest, so that it stays put.
  #largest = { room: "", panelRows: 0, handColumns: 0 };
  #widestCell = 1;

  draw(scene: Scene, log: Pane, size: Size, options: GridOptions): Block {
    this.panelScroll.hidden = 0;
    try {
      const { grid, hands, panels } = terminalParts(scene);
      if (grid || hands.length > 0)
        return fill(arrange(this.#partsOf({ grid, hands, panels }, size, options), log, size, this.panelScroll), size);
      return panels.length > 0 ? withLog((room) => drawPanels(panels, room, this.panelScroll), log, size) : log(size);
    } catch (error) {
      // A slip in a game's drawing must not close the debugger in which its author would find it.
      const problem = [run(`The game's scene cannot be drawn: ${messageOf(error)}`, { color: "red" })];
      return withLog((room) => wrap(problem, room.width, room.height), log, size);
    }
  }

  #partsOf({ grid, hands = [], panels = [] }: Scene, { width, height }: Size, options: GridOptions): Parts {
    const left = panels.filter(({ side }) => side === "left");
    const right = panels.filter(({ side }) => side !== "left");
    const sides = countSides({ left, right });
    const handRoom = Math.max(width - sides * (PANEL_WIDTH.ample + 1), Math.floor(width / 2));
    const cards = drawHands(hands, {
      width: handRoom,
      height: grid ? Math.floor(height / 2) : height - LOG_HEIGHT.least,
    });
    const room = [width, height].join();
    if (this.#largest.room !== room) {
      this.#largest = { room, panelRows: 0, handColumns: grid ? 0 : Math.min(PANEL_WIDTH.ample, handRoom) };
    }
    const largest = this.#largest;
    largest.panelRows = Math.max(largest.panelRows, ...[left, right].map((side) => heightOf(side) + side.length - 1));
    largest.handColumns = Math.max(largest.handColumns, blockWidth(cards));
    const board = [
      ...(grid ? this.#drawGrid(this.#widened(grid), sides, { width, height: height - cards.length }, options) : []),
      ...fill(cards, { width: largest.handColumns, height: cards.length }),
    ];
    return { board: board.slice(0, height), left, right, panelRows: largest.panelRows };
  }

  /** The grid with cells as wide as the widest text that they have had, so that no piece is cut and the board stays put. */
  #widened(grid: Grid): Grid {
    for (const { text } of [...grid.cells, { text: grid.empty ?? "" }]) {
      this.#widestCell = Math.max(this.#widestCell, Math.min(WIDEST_CELL, run(String(text)).width));
    }
    return { ...grid, cellWidth: Math.max(grid.cellWidth ?? 1, this.#widestCell) };
  }

  /** At the largest scale that leaves ample room for the rest; failing that, as much as fits of the smallest. */
  #drawGrid(grid: Grid, sides: number, { width, height }: Size, options: GridOptions): Block {
    const leavesRoom = (scale: Scale): boolean => {
      const whole = gridSize(grid, scale);
      const spare = { width: width - whole.width - sides * (PANEL_WIDTH.ample + 1), height: height - whole.height };
      return (
        spare.width >= 0 && (spare.height >= LOG_HEIGHT.fair || (spare.height >= 0 && spare.width >= LOG_WIDTH.ample))
      );
    };
    const scales = scalesOf(grid);
    const scale = scales.find(leavesRoom) ?? scales[scales.length - 1];
    // A grid that must be panned anyway leaves room for the panels or the log, unless the screen is narrow.
    const given = width < SHARED_FROM ? 0 : Math.min(Math.max(1, sides) * PANEL_WIDTH.ample, Math.floor(width / 2));
    const room = { width: gridSize(grid, scale).width <= width ? width : width - given, height };
    return drawGrid(grid, scale, this.camera.frame(grid, cellsWithin(grid, scale, room), options.cursor), options);
  }
}

function terminalParts({ grid, hands = [], panels = [] }: Scene): { grid?: Grid; hands: Hand[]; panels: Panel[] } {
  const isShown = ({ browserOnly }: ScreenPart): boolean => !browserOnly;
  return {
    grid: grid && { ...grid, cells: grid.cells.filter(isShown), marks: grid.marks?.filter(isShown) },
    hands: hands.filter(isShown).map((hand) => ({ ...hand, cards: hand.cards.filter(({ empty }) => !empty) })),
    panels: panels.filter(isShown),
  };
}

function countSides({ left, right }: Pick<Parts, "left" | "right">): number {
  return Math.sign(left.length) + Math.sign(right.length);
}

/** The log goes under everything if there is room, else under the board, else under the panels. */
function arrange(parts: Parts, log: Pane, size: Size, scroll: PanelScroll): Block {
  const { board, left, right, panelRows } = parts;
  const { width, height } = size;
  const boardWidth = blockWidth(board);
  const spare = { width: width - boardWidth - 1, height: height - board.length };
  const sides = countSides(parts);
  const boardAlone: Pane = () => board;
  const boardOverLog: Pane = (room) => stacked(boardAlone, log, board.length, room);
  if (sides === 0 || spare.width < sides * PANEL_WIDTH.least) {
    const isBeside = spare.width >= (spare.height < LOG_HEIGHT.least ? PANEL_WIDTH.least : LOG_WIDTH.ample);
    return isBeside ? sideBySide(boardAlone, log, boardWidth, size) : boardOverLog(size);
  }

  const sideWidth = Math.floor((spare.width + 1) / sides) - 1;
  const listOf =
    (panels: readonly Panel[]): Pane =>
    (room) =>
      drawPanels(panels, room, scroll);
  const columns = (panes: readonly [Pane, Pane, Pane], rows: number): Block => {
    const widths = [left.length > 0 ? sideWidth : 0, boardWidth, right.length > 0 ? sideWidth : 0];
    return beside(...panes.map((pane, index) => filled(pane, { width: widths[index], height: rows })));
  };
  const isRoomierAside = sides === 1 && sideWidth >= LOG_WIDTH.ample && height - panelRows > 2 * spare.height;
  if (spare.height < LOG_HEIGHT.least || isRoomierAside) {
    const rows = Math.min(panelRows + Number(isRoomierAside), height - LOG_HEIGHT.least);
    const overLog =
      (panels: readonly Panel[]): Pane =>
      (room) =>
        stacked(listOf(panels), log, rows, room);
    return columns([right.length > 0 ? listOf(left) : overLog(left), boardAlone, overLog(right)], height);
  }
  const band = Math.max(board.length, panelRows);
  const wanted = boardWidth < LOG_WIDTH.ample ? LOG_HEIGHT.least : LOG_HEIGHT.ample;
  if (height - band < wanted && boardWidth >= LOG_WIDTH.least) {
    return columns([listOf(left), boardOverLog, listOf(right)], height);
  }
  const top: Pane = (room) => columns([listOf(left), boardAlone, listOf(right)], room.height);
  return stacked(top, log, Math.min(band, height - LOG_HEIGHT.least), size);
}
