import type { Game, z } from "@turnlog/engine";

/** A boardgame.io game of 0.49 or 0.50, as far as the adapter itself reads it. */
export interface BoardgameIOGame<G = unknown> {
  readonly name?: string;
  readonly minPlayers?: number;
  readonly maxPlayers?: number;
  setup?(...inputs: never[]): G;
  validateSetupData?(setupData: unknown, numPlayers: number): string | undefined;
  readonly moves?: object;
  readonly playerView?: unknown;
  readonly plugins?: readonly { readonly name: string; readonly playerView?: unknown }[];
  readonly ai?: { enumerate(G: G, ctx: Ctx, playerID: string): readonly EnumeratedMove[] };
}

/** boardgame.io's `ctx`. */
export interface Ctx {
  numPlayers: number;
  playOrder: string[];
  playOrderPos: number;
  activePlayers: Record<string, string> | null;
  currentPlayer: string;
  numMoves?: number;
  gameover?: unknown;
  turn: number;
  phase: string | null;
}

/** An item of the list that `ai.enumerate` gives. */
export type EnumeratedMove =
  | { readonly move: string; readonly args?: unknown }
  | { readonly event: string; readonly args?: unknown }
  | { readonly type: string; readonly payload: { readonly type: string; readonly args?: unknown } };

/** What turnlog cannot learn from the game itself. */
export interface BoardgameIOOptions<G = unknown> {
  /** How many seats a match has by default. Without it there are `minPlayers`, or 2, and `check` tries each allowed number. */
  readonly players?: number;
  /** What the game's `setup` is given by default. */
  readonly setupData?: unknown;
  /** The schema of each move's list of arguments, or `false` to leave the move out. Name an event to let players send it. */
  readonly moves?: Readonly<Record<string, z.ZodType | false>>;
  /** Lists the moves that have no schema, in place of the game's `ai.enumerate`. */
  legal?(G: G, ctx: Ctx, playerID: string): readonly EnumeratedMove[];
  /** With `false`, a spectator is shown only `ctx`, whatever `playerView` would give one. */
  readonly spectators?: boolean;
}

/** What `fromBoardgameIO` gives. */
export type AdaptedGame<G = unknown> = Game<
  BoardgameIOState<G>,
  BoardgameIOCommand,
  BoardgameIOEvent,
  BoardgameIOState,
  BoardgameIOSetup,
  Partial<BoardgameIOSetup>
>;

/** How a match starts. */
export type BoardgameIOSetup = { readonly players: number; readonly setupData?: unknown };

/** A match's state. */
export interface BoardgameIOState<Data = unknown> {
  G: Data;
  ctx: Ctx;
  /** The data of the game's own plugins, by name, if it has any. */
  plugins?: Record<string, unknown>;
}

/** A move, or one of boardgame.io's events that a player sends. */
export interface BoardgameIOCommand {
  readonly type: string;
  readonly args: readonly unknown[];
}

/** A step's one event, of its command's type. A player is shown what boardgame.io's log would show. */
export interface BoardgameIOEvent {
  readonly type: string;
  readonly player: number;
  /** `null` for the other seats, if the move is redacted. */
  readonly args: readonly unknown[] | null;
  readonly redact?: boolean;
  /** What the move gave to `log.setMetadata`. */
  readonly metadata?: unknown;
  /** What the step did to the state. In a game with secrets, no seat is shown it. */
  readonly edits?: readonly Edit[];
}

/** Sets the value at a path, or deletes it if there is no `value`; or splices the list that is there. */
export type Edit = { readonly path: readonly (string | number)[] } & (
  | { readonly value?: unknown }
  | { readonly at: number; readonly remove: number; readonly insert: readonly unknown[] }
);
