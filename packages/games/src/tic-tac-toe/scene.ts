import type { Controls, DeepReadonly, Point, Scene, SeatStyle, Viewer } from "turnlog";
import { type Command, type Event, hasLine, MARKS, type State } from "./state.ts";

const SIZE = 3;

export const seats: readonly SeatStyle[] = [
  { name: MARKS[0], color: "cyan" },
  { name: MARKS[1], color: "yellow" },
];

export function describe({ player, cell }: Event): string {
  return `${MARKS[player]} marks cell ${cell}.`;
}

export function describeCommand({ cell }: Command): string {
  return `Mark cell ${cell}`;
}

export function scene(state: DeepReadonly<State>, _viewer: Viewer, events: readonly Event[]): Scene {
  return {
    status: status(state),
    grid: {
      width: SIZE,
      height: SIZE,
      cells: state.cells.map((owner, cell) =>
        owner === null
          ? { ...pointOf(cell), text: String(cell), dim: true }
          : { ...pointOf(cell), text: MARKS[owner], color: seats[owner].color, bold: true },
      ),
      marks: events.map(({ cell }) => ({ ...pointOf(cell), kind: "actor" })),
    },
  };
}

export const controls: Controls<State, Command> = {
  cursor: () => ({ x: 1, y: 1 }),
  prompt: ({ view, cursor }) => ({
    actions: [
      { key: "enter", label: "mark", command: mark(cursor.y * SIZE + cursor.x) },
      ...view.cells.map((_, cell) => ({ key: String(cell), label: "mark that cell", command: mark(cell) })),
    ],
  }),
};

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
