import { copy, frozenCopy } from "@turnlog/base";
import type { Random, Refusal } from "@turnlog/engine";
import { Stream } from "@turnlog/engine/internal";
import { dicePlugin } from "./dice.ts";
import type { Library, Move, ProcessedGame, StoreState } from "./library.ts";
import type { BoardgameIOCommand, BoardgameIOGame, BoardgameIOState as State } from "./types.ts";

/** What boardgame.io made of a command. */
export type Result =
  { readonly refusal: Refusal } | { readonly state: State; readonly redact?: boolean; readonly metadata?: unknown };

/** A move that rolls before it refuses is tried with this many dice, and accepted if any roll lets it through. */
const ROLLS = 8;

const SILENT = new Proxy(console, { get: () => () => undefined });

/** Each move is tried many times for each time that it is played, so what the game and boardgame.io print is dropped. */
export function quietly<T>(action: () => T): T {
  const loud = globalThis.console;
  globalThis.console = SILENT;
  try {
    return action();
  } finally {
    globalThis.console = loud;
  }
}

/** A copy of a state that boardgame.io can be given many times. Its rules expect `G` to be frozen. */
export function frozen(state: object): State {
  return frozenCopy<State>(state as State, "state");
}

/** boardgame.io's own reducer and filter for one game, over turnlog's states and dice. */
export class Reducer {
  readonly moveNames: readonly string[];
  /** The events that a player may send, by their type of command. One that shares a move's name gets a prefix. */
  readonly events: ReadonlyMap<string, string>;
  readonly hasView: boolean;
  readonly hasRedact: boolean;
  readonly #library: Library;
  readonly #game: ProcessedGame;
  readonly #reduce: ReturnType<Library["CreateGameReducer"]>;
  /** Runs a move alone, without the hooks and events that follow it. */
  readonly #rehearse: ReturnType<Library["CreateGameReducer"]>;
  readonly #plugins: readonly string[];

  constructor(library: Library, original: BoardgameIOGame) {
    const { plugins = [] } = original;
    const game = library.ProcessGameConfig({ ...original, disableUndo: true, plugins: [dicePlugin, ...plugins] });
    this.#library = library;
    this.#game = game;
    this.#reduce = library.CreateGameReducer({ game });
    const stay = (state: StoreState): StoreState => state;
    this.#rehearse = library.CreateGameReducer({
      game: { ...game, flow: { ...game.flow, processMove: stay, processEvent: stay } },
    });
    this.#plugins = plugins.map(({ name }) => name);
    this.moveNames = game.moveNames;
    this.events = new Map(game.flow.enabledEventNames.map((name) => [this.typeOfEvent(name), name]));
    this.hasView = [original, ...plugins].some(({ playerView }) => playerView !== undefined);
    this.hasRedact = Object.values({ ...game.moves, ...game.flow.moveMap }).some(
      (move) => "redact" in move && move.redact,
    );
  }

  typeOfEvent(name: string): string {
    return this.moveNames.includes(name) ? `events.${name}` : name;
  }

  start(numPlayers: number, setupData: unknown, random: Random): State {
    const game = { ...this.#game, seed: random };
    return this.#fromStore(quietly(() => this.#library.InitializeGame({ game, numPlayers, setupData })));
  }

  /** Whether the seat's phase and stage have this type of command. */
  offers(state: State, player: number, type: string): boolean {
    return this.events.has(type) || this.#moveOf(state, player, type) !== null;
  }

  /** Whether the seat has a move of this name that is declared with no arguments. */
  offersBare(state: State, player: number, type: string): boolean {
    const move = this.#moveOf(state, player, type);
    return move !== null && ("move" in move ? move.move : move).length <= this.#library.contextParameters;
  }

  /** Why boardgame.io would turn a command down. It has no way to ask, so the move is run on a frozen state. */
  refusalOf(state: State, player: number, command: BoardgameIOCommand): Refusal | undefined {
    for (let roll = 1; ; roll++) {
      const dice = new Stream(`trial ${roll}`);
      const result = this.play(state, player, command, dice, this.#rehearse);
      if ("state" in result) return undefined;
      if (dice.draws === 0 || roll === ROLLS) return result.refusal;
    }
  }

  /** Runs a command on a frozen state. */
  play(
    state: State,
    player: number,
    { type, args }: BoardgameIOCommand,
    random: Random,
    reduce = this.#reduce,
  ): Result {
    if (!this.offers(state, player, type)) {
      return { refusal: { code: "unavailable-move", message: `The move ${type} is not in this phase or stage.` } };
    }
    const event = this.events.get(type);
    const payload = { type: event ?? type, args: copy(args), playerID: String(player) };
    const action = { type: event ? "GAME_EVENT" : "MAKE_MOVE", payload };
    const next = quietly(() => reduce(this.#toStore(state, random), action));
    if (!next.transients) {
      const { redact, metadata } = next.deltalog?.[0] ?? {};
      return { state: this.#fromStore(next), redact: redact === true || undefined, metadata };
    }
    const objection = next.transients.error.payload;
    // The events plugin objects to mistakes in the rules, such as ending a turn in `onEnd`, and not to a player's.
    if (objection?.plugin === "events") throw new Error(objection.message.split("\nError:")[0]);
    return {
      refusal: { code: "invalid-move", message: objection?.message ?? `The move ${type} returned INVALID_MOVE.` },
    };
  }

  /** What boardgame.io's server would send to a seat, or to a spectator. */
  view(state: State, viewer: number | "public"): State {
    const filter = this.#library.getFilterPlayerView(this.#game);
    const update = { type: "update", args: ["", this.#toStore(state)] };
    const { args } = quietly(() => filter(viewer === "public" ? null : String(viewer), update));
    return JSON.parse(JSON.stringify(this.#fromStore(args[1])));
  }

  #moveOf({ ctx }: State, player: number, type: string): Move | null {
    return this.#game.flow.getMove(ctx, type, String(player));
  }

  // boardgame.io writes to `ctx` and to plugins' data.
  #toStore({ G, ctx, plugins: own }: State, seed?: Random): StoreState {
    const plugins = Object.fromEntries(Object.entries(own ?? {}).map(([name, data]) => [name, { data: copy(data) }]));
    return { G, ctx: copy(ctx), plugins: { random: { data: { seed } }, log: { data: {} }, ...plugins } };
  }

  #fromStore({ G, ctx, plugins }: StoreState): State {
    if (this.#plugins.length === 0) return { G, ctx };
    return { G, ctx, plugins: Object.fromEntries(this.#plugins.map((name) => [name, plugins[name]?.data])) };
  }
}
