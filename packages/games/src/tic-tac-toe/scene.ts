import type { Cell, Controls, DeepReadonly, Picture, Point, Scene, SeatStyle, Viewer } from "@turnlog/engine";
import { type Command, type Event, hasLine, LINES, MARKS, type State } from "./state.ts";

const SIZE = 3;
const PICTURES: readonly Picture[] = ["cross", "ring"];

export const seats: readonly SeatStyle[] = [
  { name: MARKS[0], color: "cyan" },
  { name: MARKS[1], color: "yellow" },
];

export const howToPlay = [
  "Take turns to mark a free cell. X goes first.",
  "The first to have three in a row, across, down or slanting, wins. A full board is a draw.",
];

export function describe({ player, cell }: Event): string {
  return `${MARKS[player]} marks cell ${cell}.`;
}

export function describeCommand({ cell }: Command): string {
  return `Mark cell ${cell}`;
}

export function scene(state: DeepReadonly<State>, _viewer: Viewer, events: readonly Event[]): Scene {
  const won = LINES.filter((line) => line.every((cell) => state.cells[cell] === 1 - state.turn)).flat();
  const marked = won.length > 0 ? won : events.map(({ cell }) => cell);
  return {
    status: status(state),
    grid: {
      width: SIZE,
      height: SIZE,
      labels: false,
      cells: state.cells.map(cellOf),
      marks: marked.map((cell) => ({ ...pointOf(cell), kind: "actor" })),
    },
  };
}

export const controls: Controls<State, Command> = {
  cursor: () => ({ x: 1, y: 1 }),
  prompt: ({ view, cursor }) => ({
    text: "Pick a free cell",
    actions: [
      { key: "enter", label: "mark", command: mark(cursor.y * SIZE + cursor.x), keyOnly: true },
      ...view.cells.map((_, cell) => ({
        key: String(cell),
        label: "mark that cell",
        command: mark(cell),
        keyOnly: true,
      })),
    ],
  }),
};

/** A free cell shows its number, which is its key and what the log calls it. */
function cellOf(owner: number | null, cell: number): Cell {
  if (owner === null) return { ...pointOf(cell), text: String(cell), dim: true, scale: 0.4 };
  const [text, picture] = [MARKS[owner], PICTURES[owner]];
  return { ...pointOf(cell), text, picture, name: `${text} in cell ${cell}`, color: seats[owner].color, bold: true };
}

function mark(cell: number): Command {
  return { type: "mark", cell };
}

function status(state: DeepReadonly<State>): string {
  const lastToMove = 1 - state.turn;
  if (hasLine(state, lastToMove)) return `${MARKS[lastToMove]} has three in a row`;
  return state.cells.includes(null) ? `${MARKS[state.turn]} to move` : "The board is full";
}

function pointOf(cell: number): Point {
  return { x: cell % SIZE, y: Math.floor(cell / SIZE) };
}
