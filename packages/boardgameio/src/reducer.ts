import { copy, frozenCopy } from "@turnlog/base";
import type { Random, Refusal } from "@turnlog/engine";
import { Stream } from "@turnlog/engine/internal";
import { dicePlugin } from "./dice.ts";
import type { Library, Move, StoreState } from "./library.ts";
import type { BoardgameIOGame, BoardgameIOCommand as Command, BoardgameIOState as State } from "./types.ts";

/** What boardgame.io made of a command. */
type Result =
  { readonly refusal: Refusal } | { readonly state: State; readonly redact?: boolean; readonly metadata?: unknown };

export type Reducer = ReturnType<typeof reducerOf>;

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
export function reducerOf(library: Library, original: BoardgameIOGame) {
  const { plugins = [] } = original;
  const game = library.ProcessGameConfig({ ...original, disableUndo: true, plugins: [dicePlugin, ...plugins] });
  const { moveNames, flow } = game;
  const stay = (state: StoreState): StoreState => state;
  const reduceWhole = library.CreateGameReducer({ game });
  /** Runs a move alone, without the hooks and events that follow it. */
  const rehearse = library.CreateGameReducer({
    game: { ...game, flow: { ...flow, processMove: stay, processEvent: stay } },
  });
  const typeOfEvent = (name: string): string => (moveNames.includes(name) ? `events.${name}` : name);
  /** The events that a player may send, by their type of command. One that shares a move's name gets a prefix. */
  const events = new Map(flow.enabledEventNames.map((name) => [typeOfEvent(name), name]));
  const moveOf = ({ ctx }: State, player: number, type: string): Move | null => flow.getMove(ctx, type, String(player));

  function fromStore({ G, ctx, plugins: stored }: StoreState): State {
    if (plugins.length === 0) return { G, ctx };
    return { G, ctx, plugins: Object.fromEntries(plugins.map(({ name }) => [name, stored[name]?.data])) };
  }

  function start(numPlayers: number, setupData: unknown, seed: Random): State {
    return fromStore(quietly(() => library.InitializeGame({ game: { ...game, seed }, numPlayers, setupData })));
  }

  /** Whether the seat's phase and stage have this type of command. */
  function offers(state: State, player: number, type: string): boolean {
    return events.has(type) || moveOf(state, player, type) !== null;
  }

  /** Whether the seat has a move of this name that is declared with no arguments. */
  function offersBare(state: State, player: number, type: string): boolean {
    const move = moveOf(state, player, type);
    return move !== null && ("move" in move ? move.move : move).length <= library.contextParameters;
  }

  /** Why boardgame.io would turn a command down. It has no way to ask, so the move is run on a frozen state. */
  function refusalOf(state: State, player: number, command: Command): Refusal | undefined {
    for (let roll = 1; ; roll++) {
      const dice = new Stream(`trial ${roll}`);
      const result = play(state, player, command, dice, rehearse);
      if ("state" in result) return undefined;
      if (dice.draws === 0 || roll === ROLLS) return result.refusal;
    }
  }

  /** Runs a command on a frozen state. */
  function play(state: State, player: number, { type, args }: Command, random: Random, reduce = reduceWhole): Result {
    if (!offers(state, player, type)) {
      return { refusal: { code: "unavailable-move", message: `The move ${type} is not in this phase or stage.` } };
    }
    const event = events.get(type);
    const payload = { type: event ?? type, args: copy(args), playerID: String(player) };
    const next = quietly(() => reduce(toStore(state, random), { type: event ? "GAME_EVENT" : "MAKE_MOVE", payload }));
    if (!next.transients) {
      const { redact, metadata } = next.deltalog?.[0] ?? {};
      return { state: fromStore(next), redact: redact === true || undefined, metadata };
    }
    const { plugin, message = `The move ${type} returned INVALID_MOVE.` } = next.transients.error.payload ?? {};
    // The events plugin objects to mistakes in the rules, such as ending a turn in `onEnd`, and not to a player's.
    if (plugin === "events") throw new Error(message.split("\nError:")[0]);
    return { refusal: { code: "invalid-move", message } };
  }

  /** What boardgame.io's server would send to a seat, or to a spectator. */
  function view(state: State, viewer: number | "public"): State {
    const update = { type: "update", args: ["", toStore(state)] };
    const { args } = quietly(() =>
      library.getFilterPlayerView(game)(viewer === "public" ? null : String(viewer), update),
    );
    return JSON.parse(JSON.stringify(fromStore(args[1])));
  }

  const hasView = [original, ...plugins].some(({ playerView }) => playerView !== undefined);
  const hasRedact = Object.values({ ...game.moves, ...flow.moveMap }).some((move) => "redact" in move && move.redact);
  return { moveNames, events, hasView, hasRedact, typeOfEvent, start, offers, offersBare, refusalOf, play, view };
}

// boardgame.io writes to `ctx` and to plugins' data.
function toStore({ G, ctx, plugins: own }: State, seed?: Random): StoreState {
  const plugins = Object.fromEntries(Object.entries(own ?? {}).map(([name, data]) => [name, { data: copy(data) }]));
  return { G, ctx: copy(ctx), plugins: { random: { data: { seed } }, log: { data: {} }, ...plugins } };
}
