import type { DeepReadonly } from "@turnlog/base";
import type { Game, Tagged, Viewer } from "@turnlog/engine";
import type { MatchStatus, MatchText, PlayReply, SeatView } from "./protocol.ts";

/** What a seat sees of a game's state. */
export type GameView<G extends Game> = G extends Game<object, Tagged, Tagged, infer View> ? View : never;
/** A game's commands. */
export type GameCommand<G extends Game> = G extends Game<object, infer Command> ? Command : never;
/** A game's events. */
export type GameEvent<G extends Game> = G extends Game<object, Tagged, infer Event> ? Event : never;

/** `"open"` means that what a client shows is up to date. `"closed"` is for good. */
export type ConnectionState = "connecting" | "open" | "reconnecting" | "closed";

/** All that a player knows of a match at one moment. It never changes. Until `view` has come, its lists are empty. */
export interface Snapshot<G extends Game = Game>
  extends Omit<SeatView<GameView<G>, GameCommand<G>>, "view">,
    Omit<MatchStatus, "player">,
    MatchText<GameCommand<G>> {
  /** What the player may see of the state. */
  readonly view: DeepReadonly<GameView<G>> | undefined;
  /** Who is looking. */
  readonly player: Viewer | undefined;
  /** Every event that the player has seen, but for those that were taken back. */
  readonly events: readonly DeepReadonly<GameEvent<G>>[];
  /** With a time limit: the `performance.now()` from which `timeLeftMs` counts down. */
  readonly receivedAt?: number;
  /** A match in the page is `"open"` until it is closed. */
  readonly connection: ConnectionState;
  /** What went wrong, such as that the match was closed or a rule threw. */
  readonly error?: Error;
}

/** One player's or spectator's side of a match, on a server or in the page. `G` is the game's type. */
export interface MatchClient<G extends Game = Game> {
  /** A new object after every change. */
  readonly snapshot: Snapshot<G>;
  /** Calls `listener` after every change, until the function that it returns is called. */
  subscribe(listener: (snapshot: Snapshot<G>) => void): () => void;
  /** Resolves to the first snapshot that passes `test`. It rejects if the client closes first. */
  until(test: (snapshot: Snapshot<G>) => unknown): Promise<Snapshot<G>>;
  /** Resolves once `snapshot` shows the step, or with the refusal. Over a dropped connection it plays exactly once. */
  play(command: DeepReadonly<GameCommand<G>>): Promise<PlayReply>;
  /** Has the seat leave the match. It resolves as `play` does. */
  resign(): Promise<PlayReply>;
  /** Stops following the match. */
  close(): void;
}

/** A match on a server. */
export interface RemoteClient<G extends Game = Game> extends MatchClient<G> {
  /** Goes back to before a person's last decision, in a match made by `start` with no friend in it. */
  undo(): Promise<PlayReply>;
}
