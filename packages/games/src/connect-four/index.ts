import { defineGame, type Game, outcomeReward } from "@turnlog/engine";
import { cellAt, connectsFour, discsOn, emptyBoard, isOpen, landingRow, openColumns, SIZE } from "./board.ts";
import { evaluate, observe } from "./bots.ts";
import { controls, describe, describeCommand, howToPlay, scene, seats } from "./scene.ts";
import { Command, Event, Setup, type State } from "./state.ts";

// These lists are made once, as search asks for them millions of times.
const DROPS: readonly Command[] = Array.from({ length: SIZE.columns }, (_, column) =>
  Object.freeze({ type: "drop", column }),
);
/** The legal commands for each set of open columns. */
const DROPS_INTO = Array.from({ length: 2 ** SIZE.columns }, (_, open) =>
  DROPS.filter(({ column }) => open & (1 << column)),
);
const ALONE: readonly (readonly number[])[] = [[0], [1]];
/** Each seat has dropped three before either can have four. */
const DISCS_BEFORE_A_WIN = 6;

/** Connect Four: a game written for fast search. */
export const connectFour: Game<State, Command, Event, State, unknown, Record<string, never>> = defineGame({
  name: "connect-four",
  rulesVersion: 1,
  summary: "Drop discs into seven columns to make four in a row",
  schemas: { setup: Setup, command: Command, event: Event },
  players: () => 2,
  start: (): State => ({ board: emptyBoard(), discs: 0, winner: null }),
  active: (state) => ALONE[state.discs % 2],

  legal: ({ board }) => DROPS_INTO[openColumns(board)],

  refuse({ board }, { column }) {
    if (!isOpen(board, column)) return { code: "column-full", message: `Column ${column} is full.` };
  },

  // Only the new disc can make a line, so the win is found here, once, and `outcome` has nothing to search.
  resolve({ state: { board, discs }, player, emit }, { column }) {
    const row = landingRow(board, column);
    const wins = discs >= DISCS_BEFORE_A_WIN && connectsFour(board, player, column, row);
    emit({ type: "dropped", player, column, row, wins });
  },

  reduce(state, { player, column, row, wins }) {
    state.board[cellAt(column, row)] = player;
    state.discs++;
    if (wins) state.winner = player;
  },

  outcome({ winner, discs }) {
    if (winner !== null) return { winners: [winner] };
    if (discs === SIZE.cells) return { winners: [] };
  },

  evaluate,

  invariants: {
    "no disc floats": ({ board }) => discsOn(board).every(({ column, row }) => row > landingRow(board, column)),
    "the seats have taken turns": ({ board, discs }) =>
      discsOn(board).length === discs &&
      discsOn(board).filter(({ player }) => player === 0).length === Math.ceil(discs / 2),
    "only the winner has four in a row": ({ board, winner }) => {
      const inLines = discsOn(board).filter(({ player, column, row }) => connectsFour(board, player, column, row));
      return winner === null
        ? inLines.length === 0
        : inLines.length > 0 && inLines.every(({ player }) => player === winner);
    },
  },
  stepInvariants: {
    "discs stay where they fell": ({ before, after }) =>
      discsOn(before.board).every(({ player, column, row }) => after.board[cellAt(column, row)] === player),
  },

  actionSpace: () => DROPS,
  observe,
  reward: outcomeReward,

  howToPlay,
  seats,
  describe,
  describeCommand,
  scene,
  controls,
});
