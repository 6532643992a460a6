import { messageOf } from "@turnlog/base";
import type { Grid, Hand, Panel, Point, Scene, ScreenPart } from "@turnlog/engine";
import { Component, type ReactElement, type ReactNode, useContext, useMemo, useState } from "react";
import { PaletteContext } from "../text/palette.ts";
import { type Row, run, widthOf } from "../text/row.ts";
import { type Size, useRoom, WithLog } from "../widgets/pane.tsx";
import { Paragraph, TextRows } from "../widgets/text.tsx";
import { Arrangement, LOG_HEIGHT, LOG_WIDTH, PANEL_WIDTH } from "./arrangement.tsx";
import { Camera } from "./camera.ts";
import { drawGrid, type GridOptions } from "./grid.ts";
import { cellsWithin, gridSize, type Scale, scalesOf } from "./grid-scale.ts";
import { Hands, layOutHands } from "./hands.tsx";
import { heightOf, PanelScroll, Panels } from "./panels.tsx";

const WIDEST_CELL = 12;
const SHARED_FROM = 70;
const PROBLEM_ROWS = 8;

/** What a person has done to see more of a scene. */
export interface SceneControls {
  readonly camera: Camera;
  readonly panelScroll: PanelScroll;
}

export function useSceneControls(): SceneControls {
  return useState(() => ({ camera: new Camera(), panelScroll: new PanelScroll() }))[0];
}

interface SceneProps {
  readonly scene: Scene;
  readonly log: ReactNode;
  readonly controls: SceneControls;
  readonly cursor?: Point;
}

/** A scene and the log. A slip in a game's drawing must not close the debugger in which its author would find it. */
export class SceneView extends Component<SceneProps, { scene?: Scene; problem?: string }> {
  override state: { scene?: Scene; problem?: string } = {};

  static getDerivedStateFromProps({ scene }: SceneProps, state: { scene?: Scene }): object | null {
    return scene === state.scene ? null : { scene, problem: undefined };
  }

  static getDerivedStateFromError(error: unknown): object {
    return { problem: `The game's scene cannot be drawn: ${messageOf(error)}` };
  }

  override render(): ReactElement {
    const { problem } = this.state;
    if (problem === undefined) return <SceneLayout {...this.props} />;
    return (
      <WithLog log={this.props.log}>
        <Paragraph row={[run(problem, { color: "red" })]} limit={PROBLEM_ROWS} />
      </WithLog>
    );
  }
}

function SceneLayout({ scene, log, controls: { camera, panelScroll }, cursor }: SceneProps): ReactNode {
  const size = useRoom();
  const shaded = useContext(PaletteContext) === "rich";
  // Cells, panels and hands grow and shrink as a match goes on. The layout is for their largest, so that it stays put.
  // It starts afresh in a room of another size.
  const largest = useMemo(() => ({ cell: 1, panelRows: 0, handColumns: 0 }), [size]);
  const { grid, hands, panels } = terminalParts(scene);
  const { areas = [] } = scene;
  panelScroll.hidden = 0;
  if (!grid && hands.length === 0 && areas.length === 0) {
    return panels.length === 0 ? (
      log
    ) : (
      <WithLog log={log}>
        <Panels panels={panels} scroll={panelScroll} />
      </WithLog>
    );
  }

  const { width, height } = size;
  const sides = [panels.filter(({ side }) => side === "left"), panels.filter(({ side }) => side !== "left")];
  const sideCount = sides.filter(({ length }) => length > 0).length;
  // A narrow screen has no room for a table and the terminal's own key to it, and the table matters more.
  const isAllTable = areas.length > 0 && width < SHARED_FROM && panels.every(({ terminalOnly }) => terminalOnly);
  const handRoom = isAllTable ? width : Math.max(width - sideCount * (PANEL_WIDTH.ample + 1), Math.floor(width / 2));
  const cards = layOutHands(hands, areas, {
    width: handRoom,
    height: grid ? Math.floor(height / 2) : height - LOG_HEIGHT.least,
  });
  largest.panelRows = Math.max(largest.panelRows, ...sides.map((side) => heightOf(side) + side.length - 1));
  largest.handColumns = Math.max(largest.handColumns, cards.width, grid ? 0 : Math.min(PANEL_WIDTH.ample, handRoom));
  largest.cell = Math.max(largest.cell, grid ? widestCellOf(grid) : 1);
  const gridRoom = { width, height: height - cards.height };
  const rows = grid
    ? gridRows({ ...grid, cellWidth: largest.cell }, sideCount, gridRoom, camera, { shaded, cursor })
    : [];

  const [left, right] = sides.map((side) => side.length > 0 && <Panels panels={side} scroll={panelScroll} />);
  const board = {
    width: Math.min(width, Math.max(largest.handColumns, ...rows.map(widthOf))),
    height: Math.min(height, rows.length + cards.height),
  };
  return (
    <Arrangement {...{ board, left, right, log }} panelRows={largest.panelRows}>
      <TextRows rows={rows} />
      <Hands {...cards} />
    </Arrangement>
  );
}

function terminalParts({ grid, hands = [], panels = [] }: Scene): { grid?: Grid; hands: Hand[]; panels: Panel[] } {
  const isShown = ({ browserOnly }: ScreenPart): boolean => !browserOnly;
  return {
    grid: grid && { ...grid, cells: grid.cells.filter(isShown), marks: grid.marks?.filter(isShown) },
    hands: hands.filter(isShown).map((hand) => ({ ...hand, cards: hand.cards.filter(({ empty }) => !empty) })),
    panels: panels.filter(isShown),
  };
}

function widestCellOf({ cells, terrain = [], empty, cellWidth = 1 }: Grid): number {
  const texts = [...cells, ...terrain, { text: empty }].map(({ text = "" }) => String(text));
  const widest = texts.reduce((most, text) => Math.max(most, run(text).width), 1);
  return Math.max(cellWidth, Math.min(WIDEST_CELL, widest));
}

/** At the largest scale that leaves ample room for the rest; failing that, as much as fits of the smallest. */
function gridRows(grid: Grid, sides: number, { width, height }: Size, camera: Camera, options: GridOptions): Row[] {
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
  return drawGrid(grid, scale, camera.frame(grid, cellsWithin(grid, scale, room), options.cursor), options);
}
