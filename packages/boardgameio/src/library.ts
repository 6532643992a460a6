import { createRequire } from "node:module";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { unlessItThrows } from "@turnlog/base";
import { DefinitionError } from "@turnlog/engine";
import type { BoardgameIOGame, Ctx } from "./types.ts";

/** A state as boardgame.io's reducer takes and gives it. */
export interface StoreState {
  readonly G: unknown;
  readonly ctx: Ctx;
  readonly plugins: Record<string, { readonly data: unknown } | undefined>;
  readonly deltalog?: readonly { readonly redact?: unknown; readonly metadata?: unknown }[];
  readonly transients?: { readonly error: { readonly payload?: { plugin: string; message: string } } };
}

type MoveFunction = (...inputs: never[]) => unknown;
export type Move = MoveFunction | { readonly move: MoveFunction; readonly redact?: unknown };

/** A game after boardgame.io has filled in its defaults. */
interface ProcessedGame extends BoardgameIOGame {
  readonly moves: Record<string, Move>;
  readonly moveNames: readonly string[];
  readonly flow: {
    readonly enabledEventNames: readonly string[];
    /** The moves of phases and stages. */
    readonly moveMap: Record<string, Move>;
    getMove(ctx: Ctx, name: string, playerID: string): Move | null;
  };
}

/** The parts of `boardgame.io/internal` that are the same in 0.49 and 0.50. */
export interface Library {
  /** How many parameters a move has before its arguments: `(G, ctx)` in 0.49, and one object in 0.50. */
  readonly contextParameters: number;
  ProcessGameConfig(game: object): ProcessedGame;
  InitializeGame(options: { game: object; numPlayers: number; setupData: unknown }): StoreState;
  CreateGameReducer(options: { game: object }): (state: StoreState, action: object) => StoreState;
  getFilterPlayerView(game: ProcessedGame): (playerID: string | null, update: object) => { args: [string, StoreState] };
}

/**
 * The boardgame.io that is installed for the file that called `callee`. A plain import would give the copy next to
 * turnlog, which is another version or none if turnlog is linked, global, or at the root of a monorepo.
 */
export function libraryOfCaller(callee: (...inputs: never[]) => unknown): Library {
  const require = createRequire(callerOf(callee));
  const version: string | undefined = unlessItThrows(() => require("boardgame.io/package.json").version);
  if (!version) {
    const advice = "Install it in the game's project: npm install boardgame.io";
    throw new DefinitionError(`turnlog/boardgameio needs the package boardgame.io. ${advice}`);
  }
  if (!/^0\.(49|50)\./.test(version)) {
    throw new DefinitionError(`turnlog/boardgameio needs boardgame.io 0.49 or 0.50, but ${version} is installed.`);
  }
  return { ...require("boardgame.io/internal"), contextParameters: version.startsWith("0.49") ? 2 : 1 };
}

function callerOf(callee: (...inputs: never[]) => unknown): string {
  const { prepareStackTrace } = Error;
  const trace: { stack?: string } = {};
  Error.prepareStackTrace = (_, [caller]) => caller?.getScriptNameOrSourceURL();
  Error.captureStackTrace(trace, callee);
  const script = trace.stack ?? "script";
  Error.prepareStackTrace = prepareStackTrace;
  // A game that turnlog has compiled is named by its file's URL, under another scheme.
  return /^\w+:\/\//.test(script) ? fileURLToPath(script.replace(/^\w+/, "file")) : resolve(script);
}
