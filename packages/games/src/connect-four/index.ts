import { defineGame } from "turnlog";
import { CELLS, COLUMNS, cellAt, connectsFour, EMPTY, isOpen, landingRow } from "./board.ts";
import { controls, describe, describeCommand, scene, seats } from "./scene.ts";
import { Command, Event, Setup, type State } from "./state.ts";

// Made once, as search asks for the legal commands millions of times.
const DROPS = Array.from({ length: COLUMNS }, (_, column): Command => ({ type: "drop", column }));
const EMPTY_BOARD = Array.from({ length: CELLS }, () => EMPTY);

/** Connect Four: a game written for fast search. */
export const connectFour = defineGame({
  name: "connect-four",
  rulesVersion: 1,
  summary: "Drop discs into seven columns to make four in a row",
  schemas: { setup: Setup, command: Command, event: Event },
  players: () => 2,
  start: (): State => ({ board: [...EMPTY_BOARD], discs: 0, winner: null }),
  active: (state) => [state.discs % 2],
  legal: ({ board }) => DROPS.filter(({ column }) => isOpen(board, column)),

  refuse({ board }, { column }) {
    if (!isOpen(board, column)) return { code: "column-full", message: `Column ${column} is full.` };
  },

  // Only the new disc can make a line, so the win is found here, once, and `outcome` has nothing to search.
  resolve({ state: { board }, player, emit }, { column }) {
    const row = landingRow(board, column);
    emit({ type: "dropped", player, column, row, wins: connectsFour(board, player, column, row) });
  },

  reduce(state, { player, column, row, wins }) {
    state.board[cellAt(column, row)] = player;
    state.discs++;
    if (wins) state.winner = player;
  },

  outcome({ winner, discs }) {
    if (winner !== null) return { winners: [winner] };
    if (discs === CELLS) return { winners: [] };
  },

  invariants: {
    "no disc floats": ({ board }) => board.every((owner, cell) => owner === EMPTY || board[cell + COLUMNS] !== EMPTY),
    "the seats have taken turns": ({ board, discs }) =>
      board.filter((owner) => owner === 0).length === Math.ceil(discs / 2) &&
      board.filter((owner) => owner === 1).length === Math.floor(discs / 2),
    "a seat has four in a row exactly when it is the winner": ({ board, winner }) =>
      [0, 1].every((player) => hasFour(board, player) === (winner === player)),
  },
  stepInvariants: {
    "discs stay where they fell": ({ before, after }) =>
      before.board.every((owner, cell) => owner === EMPTY || after.board[cell] === owner),
  },

  seats,
  describe,
  describeCommand,
  scene,
  controls,
});

function hasFour(board: readonly number[], player: number): boolean {
  return board.some(
    (owner, cell) => owner === player && connectsFour(board, player, cell % COLUMNS, Math.floor(cell / COLUMNS)),
  );
}
