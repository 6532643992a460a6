import { createRequire } from "node:module";
import { anyOf } from "../measure.ts";
import { CELLS, drop, emptyBoard, openColumns } from "./bare-connect-four.ts";

// The peer at its fastest: production mode, its bare reducer with no client or store, and undo off.

interface PeerState<G> {
  readonly G: G;
  readonly ctx: { readonly currentPlayer: string; readonly gameover?: unknown };
}

interface Internals {
  InitializeGame<G>(options: { game: object; numPlayers: number }): PeerState<G>;
  CreateGameReducer<G>(options: { game: object }): (state: PeerState<G>, action: object) => PeerState<G>;
}

interface Ai {
  MCTSBot: new (options: object) => { play(state: object, player: string): Promise<unknown> };
}

// It has no entry points that an ES module can import.
const require = createRequire(import.meta.url);
const { InitializeGame, CreateGameReducer }: Internals = require("boardgame.io/internal");
const { MCTSBot }: Ai = require("boardgame.io/ai");

function move({ ctx }: PeerState<unknown>, type: string, ...args: number[]): object {
  return { type: "MAKE_MOVE", payload: { type, args, playerID: ctx.currentPlayer } };
}

type ConnectFour = { board: number[]; discs: number; winner: string | null };

const connectFour = {
  disableUndo: true,
  setup: (): ConnectFour => ({ board: emptyBoard(), discs: 0, winner: null }),
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    drop({ G, playerID }: { G: ConnectFour; playerID: string }, column: number): void {
      if (drop(G.board, Number(playerID), column)) G.winner = playerID;
      G.discs++;
    },
  },
  endIf({ G }: { G: ConnectFour }): object | undefined {
    if (G.winner !== null) return { winner: G.winner };
    if (G.discs === CELLS) return { draw: true };
  },
};
const reduceConnectFour = CreateGameReducer<ConnectFour>({ game: connectFour });
const emptyConnectFour = InitializeGame<ConnectFour>({ game: connectFour, numPlayers: 2 });

/** A random game of Connect Four. Returns the number of moves. */
export function peerPlayout(): number {
  let state = emptyConnectFour;
  while (!state.ctx.gameover) state = reduceConnectFour(state, move(state, "drop", anyOf(openColumns(state.G.board))));
  return state.G.discs;
}

/** Searches the empty board of Connect Four. */
export async function peerSearch(iterations: number): Promise<void> {
  const enumerate = ({ board }: ConnectFour): object[] =>
    openColumns(board).map((column) => ({ move: "drop", args: [column] }));
  await new MCTSBot({ game: connectFour, enumerate, iterations, playoutDepth: CELLS }).play(emptyConnectFour, "0");
}

type Pig = { pot: number; scores: number[] };
type PigMove = { G: Pig; playerID: string; random: { D6(): number }; events: { endTurn(): void } };

const pig = {
  disableUndo: true,
  seed: "1",
  setup: (): Pig => ({ pot: 0, scores: [0, 0] }),
  moves: {
    roll({ G, random, events }: PigMove): void {
      const face = random.D6();
      G.pot = face === 1 ? 0 : G.pot + face;
      if (face === 1) events.endTurn();
    },
    hold({ G, playerID, events }: PigMove): void {
      G.scores[Number(playerID)] += G.pot;
      G.pot = 0;
      events.endTurn();
    },
  },
};

/** Plays an endless game of Pig, and returns the peer's way to seek in it: replay its log from the start. */
export function peerPigLog(steps: number): (step: number) => Pig {
  const reduce = CreateGameReducer<Pig>({ game: pig });
  const start = InitializeGame<Pig>({ game: pig, numPlayers: 2 });
  const log: object[] = [];
  for (let state = start; log.length < steps; state = reduce(state, log[log.length - 1])) {
    log.push(move(state, state.G.pot > 0 ? anyOf(["roll", "hold"]) : "roll"));
  }
  return (step) => log.slice(0, step).reduce(reduce, start).G;
}
