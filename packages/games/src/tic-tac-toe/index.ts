import { defineGame, type Game, outcomeReward } from "@turnlog/engine";
import { controls, describe, describeCommand, howToPlay, scene, seats } from "./scene.ts";
import { actionSpace, CELLS, Command, Event, evaluate, hasLine, MARKS, observe, Setup, type State } from "./state.ts";

/** Tic-tac-toe: the smallest whole game. */
export const ticTacToe: Game<State, Command, Event, State, unknown, Record<string, never>> = defineGame({
  name: "tic-tac-toe",
  rulesVersion: 1,
  summary: "Three in a row on a 3 × 3 board",
  schemas: { setup: Setup, command: Command, event: Event },
  players: () => 2,
  start: (): State => ({ cells: CELLS.map(() => null), turn: 0 }),
  active: (state) => [state.turn],
  legal: (state) => CELLS.filter((cell) => state.cells[cell] === null).map((cell) => ({ type: "mark", cell })),

  refuse(state, { cell }) {
    const owner = state.cells[cell];
    if (owner !== null) return { code: "cell-taken", message: `Cell ${cell} already holds an ${MARKS[owner]}.` };
  },

  resolve({ player, emit }, { cell }) {
    emit({ type: "marked", player, cell });
  },

  reduce(state, { player, cell }) {
    state.cells[cell] = player;
    state.turn = 1 - player;
  },

  outcome(state) {
    const lastToMove = 1 - state.turn;
    if (hasLine(state, lastToMove)) return { winners: [lastToMove] };
    if (!state.cells.includes(null)) return { winners: [] };
  },

  evaluate,

  invariants: {
    "X is one mark ahead exactly when O is to move": ({ cells, turn }) =>
      cells.filter((owner) => owner === 0).length - cells.filter((owner) => owner === 1).length === turn,
    "nobody moves after a line is made": (state) => !hasLine(state, state.turn),
  },
  stepInvariants: {
    "a move changes the chosen cell and no other": ({ before, player, command, after }) =>
      CELLS.every((cell) => after.cells[cell] === (cell === command.cell ? player : before.cells[cell])),
  },

  actionSpace,
  observe,
  reward: outcomeReward,

  howToPlay,
  seats,
  describe,
  describeCommand,
  scene,
  controls,
});
