import type { Cell, Grid, Mark, Point } from "@turnlog/engine";
import { placeLabel } from "@turnlog/presenter";
import { type MouseEvent, type ReactNode, useEffect, useState } from "react";
import { wasTouched } from "../pointer.ts";
import { IconButton } from "../widgets/icon-button.tsx";
import { browserParts } from "./browser-parts.ts";
import { CELL, isInside, nameAt, placeOf, tilingOf, topmost } from "./geometry.ts";
import type { Interaction } from "./interaction.ts";
import { Arrows, Hints, Targets, Walls } from "./overlays.tsx";
import { PieceView } from "./piece.tsx";
import { useRoom } from "./room.ts";
import { Coordinates, Fog, Ground, labelSizeOf, Surface, Tile } from "./surface.tsx";
import { useTooltip } from "./tooltip.tsx";

const FRAME = 12;
const LARGEST_CELL_PIXELS = 132;
const ZOOMED_CELL_PIXELS = 44;
/** Smaller cells are too fine for a thumb. */
const ZOOM_BELOW_PIXELS = 28;

/** A grid. It always fits its room whole, and a large one can be zoomed. */
export function Board({ grid: whole, interaction }: { grid: Grid; interaction?: Interaction }): ReactNode {
  const grid = { ...whole, cells: whole.cells.filter((cell) => !cell.terminalOnly), marks: browserParts(whole.marks) };
  const { width, height, surface, labels } = grid;
  const tiling = tilingOf(grid);
  const extent = tiling.extentOf(grid);
  const [isZoomed, setZoomed] = useState(false);
  const [pointed, setPointed] = useState<Point>();
  const tooltip = useTooltip(pointed && nameAt(grid, pointed));
  const [element, room] = useRoom();
  if (!(width > 0 && height > 0)) throw new Error("its grid has no width or no height.");
  const hasLabels = labels !== false;
  const fitting = room ? CELL * Math.min(room.width / extent.x, room.height / extent.y) : LARGEST_CELL_PIXELS;
  const labelSize = labelSizeOf(grid, isZoomed ? ZOOMED_CELL_PIXELS : fitting);
  const margin = FRAME + (hasLabels ? labelSize * 1.5 : 0);
  const [across, down] = [extent.x + margin + FRAME, extent.y + margin + FRAME];
  const pixels = (cell: number): number => (across / CELL) * cell;

  const focus = grid.focus ?? grid.marks?.findLast(({ kind }) => kind === "actor");
  const [focusX, focusY] = [focus?.x, focus?.y];
  useEffect(() => {
    const { current } = element;
    if (!isZoomed || !current || focusX === undefined || focusY === undefined) return;
    const { x, y } = tiling.centreOf({ x: focusX, y: focusY });
    const [left, top] = [x, y].map((units) => (units / CELL) * ZOOMED_CELL_PIXELS);
    current.scrollTo(left - current.clientWidth / 2, top - current.clientHeight / 2);
  }, [element, tiling, isZoomed, focusX, focusY]);

  /** The cell under the pointer, whose name it shows. */
  function pointAt({ currentTarget, clientX, clientY }: MouseEvent<SVGSVGElement>, isTap = false): Point | undefined {
    const matrix = currentTarget.getScreenCTM() ?? new DOMMatrix();
    const point = new DOMPoint(clientX, clientY).matrixTransform(matrix.inverse());
    const place = tiling.placeAt(point);
    if (place.x !== pointed?.x || place.y !== pointed.y) setPointed(place);
    const name = nameAt(grid, place);
    const { x, y } = tiling.centreOf(place);
    // After a tap the name stays a while, so it stands over the board, where it hides no cell in reach.
    const top = isTap ? 0 : y - CELL / 2;
    if (name) tooltip.show(name, new DOMPoint(x, top).matrixTransform(matrix));
    else tooltip.hide();
    return isInside(grid, place) ? place : undefined;
  }

  return (
    <div className="board-room">
      <div
        ref={element}
        className={isZoomed ? "board-window zoomed" : "board-window"}
        tabIndex={isZoomed ? 0 : undefined}
      >
        {/* biome-ignore lint/a11y/useKeyWithClickEvents: the screen takes the keys, wherever the focus is */}
        <svg
          className="board"
          data-surface={surface}
          role="img"
          aria-label={describeBoard(grid)}
          viewBox={`${-margin} ${-margin} ${across} ${down}`}
          style={isZoomed ? { width: pixels(ZOOMED_CELL_PIXELS) } : { maxWidth: pixels(LARGEST_CELL_PIXELS) }}
          onPointerMove={(event) => {
            if (event.pointerType === "touch") return;
            const place = pointAt(event);
            interaction?.hover(place);
          }}
          onPointerLeave={({ pointerType }) => {
            if (pointerType !== "touch") tooltip.hide();
            interaction?.hover(undefined);
          }}
          onClick={(event) => {
            const place = pointAt(event, wasTouched() && !isZoomed);
            if (place) interaction?.clickCell(place, wasTouched());
          }}
        >
          <Surface width={width} height={height} surface={surface} tiling={grid.tiling} />
          {hasLabels && (
            <Coordinates width={width} height={height} tiling={grid.tiling} labels={labels} size={labelSize} />
          )}
          {topmost(grid, grid.terrain).map((terrain) => (
            <Ground key={placeOf(terrain)} tiling={tiling} terrain={terrain} />
          ))}
          {grid.fog && <Fog tiling={tiling} places={topmost(grid, grid.fog)} />}
          {shownMarks(grid).map((mark) => (
            <Tile
              key={`${mark.kind} ${placeOf(mark)}`}
              className="mark"
              data-kind={mark.kind}
              tiling={tiling}
              place={mark}
              margin={surface === "space" ? 0 : 4}
            />
          ))}
          {grid.walls && !tiling.isHex && <Walls walls={grid.walls} />}
          {interaction && <Hints grid={grid} interaction={interaction} />}
          {keyed(topmost(grid, grid.cells)).map(([key, cell]) => (
            <PieceView key={key} tiling={tiling} cell={cell} />
          ))}
          {grid.arrows && <Arrows tiling={tiling} arrows={grid.arrows} />}
          {interaction && <Targets tiling={tiling} interaction={interaction} />}
        </svg>
      </div>
      {(isZoomed || fitting < ZOOM_BELOW_PIXELS) && (
        <IconButton
          icon={isZoomed ? "zoomOut" : "zoomIn"}
          label={isZoomed ? "Show the whole board" : "Zoom in"}
          onClick={() => setZoomed(!isZoomed)}
        />
      )}
    </div>
  );
}

/** The last mark on each cell and, over one that is within reach, its danger. */
function shownMarks(grid: Grid): Mark[] {
  const last = topmost(grid, grid.marks);
  const inReach = new Set(last.filter(({ kind }) => kind === "reach").map(placeOf));
  const risks = grid.marks?.filter((mark) => mark.kind === "danger" && inReach.has(placeOf(mark)));
  return [...last, ...topmost(grid, risks)];
}

/** A piece with an `id` keeps its element wherever it goes. */
function keyed(cells: readonly Cell[]): [string, Cell][] {
  const byKey = new Map<string, Cell>();
  for (const cell of cells) {
    byKey.set(cell.id === undefined || byKey.has(`#${cell.id}`) ? placeOf(cell) : `#${cell.id}`, cell);
  }
  return [...byKey];
}

function describeBoard(grid: Grid): string {
  const pieces = topmost(grid, grid.cells).map((cell) => `${cell.name ?? cell.text} at ${placeLabel(grid, cell)}`);
  return `The board, ${grid.width} by ${grid.height}. ${pieces.join("; ")}`;
}
