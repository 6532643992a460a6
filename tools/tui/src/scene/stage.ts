import type { Grid, Panel, Scene } from "turnlog";
import { messageOf } from "#engine";
import { type Block, beside, blockWidth, clamp, fill, type Pane, type Size } from "../text/block.ts";
import { run, wrap } from "../text/row.ts";
import { Camera } from "./camera.ts";
import { drawGrid, type GridOptions } from "./grid.ts";
import { cellsWithin, gridSize, scalesOf } from "./grid-scale.ts";
import { drawHands } from "./hands.ts";
import { drawPanels, heightOf } from "./panels.ts";

const PANEL = { least: 16, ample: 30 };
const LOG = { leastWidth: 30, ampleWidth: 40, leastHeight: 4, ampleHeight: 9 };
const ASIDE = { least: 35, most: 56, share: 1 / 3 };

/** Lays out a scene and the log in the way that suits the scene's shape. */
export class Stage {
  readonly camera = new Camera();
  // Panels and hands grow and shrink as a match goes on. The log keeps clear of their largest, so that it stays put.
  #largest = { room: "", panels: 0, board: 0 };

  draw(scene: Scene, log: Pane, size: Size, options: GridOptions): Block {
    try {
      return fill(this.#arrange(scene, log, size, options), size);
    } catch (error) {
      // A slip in a game's drawing must not close the debugger in which its author would find it.
      const problem = [run(`The game's scene cannot be drawn: ${messageOf(error)}`, { color: "red" })];
      return withLog((room) => wrap(problem, room.width, room.height), log, size);
    }
  }

  #arrange(scene: Scene, log: Pane, size: Size, options: GridOptions): Block {
    const { width, height } = size;
    const panels = scene.panels ?? [];
    if (!scene.grid && !scene.hands?.length) {
      return panels.length > 0 ? withLog((room) => drawPanels(panels, room), log, size) : log(size);
    }
    const left = panels.filter(({ side }) => side === "left");
    const right = panels.filter(({ side }) => side !== "left");
    const sides = [left, right].filter((side) => side.length > 0).length;
    const drawn = this.#drawBoard(scene, sides, size, options);

    const room = [width, height].join();
    const largest = this.#largest.room === room ? this.#largest : { room, panels: 0, board: 0 };
    largest.panels = Math.max(largest.panels, heightOf(left), heightOf(right));
    largest.board = Math.max(scene.grid ? 0 : Math.max(largest.board, Math.min(PANEL.ample, width)), blockWidth(drawn));
    this.#largest = largest;

    const board = fill(drawn, { width: largest.board, height: drawn.length });
    const spare = { width: width - largest.board - 1, height: height - board.length };
    const stack = (top: Block, across: number): Block => [
      ...top,
      ...(height - top.length > 1
        ? fill(log({ width: across, height: height - top.length }), { width: across, height: height - top.length })
        : []),
    ];
    if (sides === 0 || spare.width < sides * PANEL.least) {
      const isBeside = spare.width >= LOG.ampleWidth || (spare.width >= PANEL.least && spare.height < LOG.leastHeight);
      return isBeside ? beside(board, log({ width: spare.width, height })) : stack(board, width);
    }

    const leftWidth = left.length === 0 ? 0 : Math.floor((spare.width + 1) / sides) - 1;
    const rightWidth = right.length === 0 ? 0 : spare.width - (leftWidth && leftWidth + 1);
    const side = (group: readonly Panel[], across: number, down: number): Block =>
      group.length === 0 ? [] : drawPanels(group, { width: across, height: down });
    const flanked = (middle: Block, down: number): Block =>
      beside(side(left, leftWidth, down), middle, side(right, rightWidth, down));

    const band = Math.max(board.length, largest.panels);
    if (spare.height >= LOG.leastHeight) {
      const isUnderBoard = height - band < (largest.board < LOG.ampleWidth ? LOG.leastHeight : LOG.ampleHeight);
      if (isUnderBoard && largest.board >= LOG.leastWidth) return flanked(stack(board, largest.board), height);
      const top = Math.min(band, height - LOG.leastHeight);
      return stack(fill(flanked(board, top), { width, height: top }), width);
    }
    const overLog = (group: readonly Panel[], across: number): Block => {
      const top = Math.min(largest.panels + group.length - 1, height - LOG.leastHeight);
      return stack(fill(side(group, across, top), { width: across, height: top }), across);
    };
    if (right.length === 0) return beside(overLog(left, leftWidth), board);
    return beside(side(left, leftWidth, height), board, overLog(right, rightWidth));
  }

  #drawBoard({ grid, hands = [] }: Scene, sides: number, { width, height }: Size, options: GridOptions): Block {
    const across = width - sides * (PANEL.ample + 1);
    const cards = drawHands(hands, {
      width: Math.max(across, Math.floor(width / 2)),
      height: grid ? Math.floor(height / 2) : height - LOG.leastHeight,
    });
    if (!grid) return cards.slice(0, height);
    return [...this.#drawGrid(grid, sides, { width, height: height - cards.length }, options), ...cards];
  }

  /** At the largest scale that leaves ample room for the rest; failing that, as much as fits of the smallest. */
  #drawGrid(grid: Grid, sides: number, { width, height }: Size, options: GridOptions): Block {
    const scales = scalesOf(grid);
    const ample = scales.find((scale) => {
      const whole = gridSize(grid, scale);
      const spare = width - whole.width - sides * (PANEL.ample + 1);
      const hasLog =
        height - whole.height >= LOG.ampleHeight ||
        (sides === 0
          ? spare >= LOG.ampleWidth
          : sides === 1 && spare >= PANEL.least && height - whole.height >= LOG.leastHeight + 2);
      return spare >= 0 && whole.height <= height && hasLog;
    });
    const scale = ample ?? scales[scales.length - 1];
    const whole = gridSize(grid, scale);
    // A grid that must be panned anyway leaves room for the panels, or the log.
    const across =
      whole.width <= width ? width : width - Math.min(Math.max(1, sides) * PANEL.ample, Math.floor(width / 2));
    const window = this.camera.frame(grid, cellsWithin(grid, scale, { width: across, height }), options.cursor);
    return drawGrid(grid, scale, window, options);
  }
}

/** A pane with the log beside it, or under it where the room is narrow. */
export function withLog(main: Pane, log: Pane, { width, height }: Size): Block {
  if (width < 2 * LOG.leastWidth) {
    const top = { width, height: Math.ceil(height / 2) };
    return [...fill(main(top), top), ...log({ width, height: height - top.height })];
  }
  const left = { width: clamp(Math.floor(width * ASIDE.share), ASIDE.least, ASIDE.most), height };
  return beside(fill(main(left), left), log({ width: width - left.width - 1, height }));
}

/** A pane with a narrower one, such as the state tree or a menu, on its right. */
export function withAside(main: Pane, aside: Pane, { width, height }: Size): Block {
  const across = Math.min(width, clamp(Math.floor(width * ASIDE.share), ASIDE.least, ASIDE.most));
  const left = { width: width - across - 1, height };
  return left.width < PANEL.least
    ? aside({ width, height })
    : beside(fill(main(left), left), fill(aside({ width: across, height }), { width: across, height }));
}
