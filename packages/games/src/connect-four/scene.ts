import type { Controls, DeepReadonly, Scene, SeatStyle, Viewer } from "@turnlog/engine";
import { cellAt, connectsFour, discsOn, isOpen, landingRow, SIZE } from "./board.ts";
import type { Command, Event, State } from "./state.ts";

const DISCS = ["●", "○"];

export const seats: readonly SeatStyle[] = [
  { name: "Red", color: "red" },
  { name: "Yellow", color: "yellow" },
];

export const howToPlay = [
  "Take turns to drop a disc into a column, where it falls to the lowest free place. Click anywhere in the column.",
  "The first to have four in a row, across, up or slanting, wins. A full board is a draw.",
];

export function describe({ player, column, wins }: Event): string {
  return `${seats[player].name} drops a disc into column ${column}${wins ? ": four in a row" : ""}.`;
}

export function describeCommand({ column }: Command): string {
  return `Drop into column ${column}`;
}

export function scene(state: DeepReadonly<State>, _viewer: Viewer, events: readonly Event[]): Scene {
  const marked = state.winner === null ? events : winningDiscs(state);
  return {
    status: status(state),
    grid: {
      width: SIZE.columns,
      height: SIZE.rows,
      labels: true,
      surface: "rack",
      cells: discsOn(state.board).map(({ player, column, row }) => ({
        x: column,
        y: row,
        text: DISCS[player],
        color: seats[player].color,
        picture: "disc",
        name: `${seats[player].name} disc`,
        id: cellAt(column, row),
        from: { x: column, y: 0 },
      })),
      marks: marked.map(({ column, row }) => ({ x: column, y: row, kind: "actor" })),
    },
  };
}

export const controls: Controls<State, Command> = {
  cursor: () => ({ x: Math.floor(SIZE.columns / 2), y: 0 }),
  prompt: ({ view: { board }, legal, cursor: { x } }) => ({
    marks: isOpen(board, x) ? [{ x, y: landingRow(board, x), kind: "reach" }] : [],
    text: "Pick a column",
    actions: [
      { key: "enter", label: "drop", command: { type: "drop", column: x }, keyOnly: true },
      ...legal.map((command) => ({
        key: String(command.column),
        label: "drop in that column",
        command,
        keyOnly: true,
      })),
    ],
  }),
};

function winningDiscs({ board }: DeepReadonly<State>): { column: number; row: number }[] {
  return discsOn(board).filter(({ player, column, row }) => connectsFour(board, player, column, row));
}

function status({ winner, discs }: DeepReadonly<State>): string {
  if (winner !== null) return `${DISCS[winner]} ${seats[winner].name} has four in a row`;
  return discs === SIZE.cells ? "The board is full" : `${DISCS[discs % 2]} ${seats[discs % 2].name} to move`;
}
