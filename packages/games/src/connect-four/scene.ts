import type { Cell, Controls, DeepReadonly, Scene, SeatStyle, Viewer } from "turnlog";
import { CELLS, COLUMNS, EMPTY, isOpen, landingRow, ROWS } from "./board.ts";
import type { Command, Event, State } from "./state.ts";

const DISCS = ["●", "○"];

export const seats: readonly SeatStyle[] = [
  { name: "Red", color: "red" },
  { name: "Yellow", color: "yellow" },
];

export function describe({ player, column, wins }: Event): string {
  return `${seats[player].name} drops a disc into column ${column}${wins ? ": four in a row" : ""}.`;
}

export function describeCommand({ column }: Command): string {
  return `Drop into column ${column}`;
}

export function scene(state: DeepReadonly<State>, _viewer: Viewer, events: readonly Event[]): Scene {
  return {
    status: status(state),
    grid: {
      width: COLUMNS,
      height: ROWS,
      labels: true,
      cells: state.board.flatMap((owner, cell) => (owner === EMPTY ? [] : [disc(owner, cell)])),
      marks: events.map(({ column, row }) => ({ x: column, y: row, kind: "actor" })),
    },
  };
}

export const controls: Controls<State, Command> = {
  cursor: () => ({ x: Math.floor(COLUMNS / 2), y: 0 }),
  prompt: ({ view: { board }, legal, cursor: { x } }) => ({
    marks: isOpen(board, x) ? [{ x, y: landingRow(board, x), kind: "reach" }] : [],
    actions: [
      { key: "enter", label: "drop", command: { type: "drop", column: x } },
      ...legal.map((command) => ({ key: String(command.column), label: "drop in that column", command })),
    ],
  }),
};

function disc(owner: number, cell: number): Cell {
  return { x: cell % COLUMNS, y: Math.floor(cell / COLUMNS), text: DISCS[owner], color: seats[owner].color };
}

function status({ winner, discs }: DeepReadonly<State>): string {
  if (winner !== null) return `${DISCS[winner]} ${seats[winner].name} has four in a row`;
  return discs === CELLS ? "The board is full" : `${DISCS[discs % 2]} ${seats[discs % 2].name} to move`;
}
