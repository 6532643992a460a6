import { copy, type DeepReadonly, isContainer, quote, suggest } from "@turnlog/base";
import { DefinitionError, SetupError, z } from "@turnlog/engine";
import { applyEdit, describeEdit, editsBetween } from "./edits.ts";
import { libraryOfCaller } from "./library.ts";
import { activeSeats, Moves } from "./moves.ts";
import { outcomeOf } from "./outcome.ts";
import { frozen, reducerOf } from "./reducer.ts";
import type { AdaptedGame, BoardgameIOEvent, BoardgameIOGame, BoardgameIOOptions, Edit } from "./types.ts";

/** `check` tries each number of seats up to this. */
const MAX_CHECKED_PLAYERS = 8;
const DESCRIBED_EDITS = 4;

const Event = z.object({
  type: z.string(),
  player: z.int(),
  args: z.array(z.unknown()).nullable(),
  redact: z.boolean().optional(),
  metadata: z.unknown().optional(),
  edits: z.array(z.custom<Edit>(isContainer)).optional(),
});

/** A turnlog game that is played by an unchanged boardgame.io 0.49 or 0.50 game, on the project's own boardgame.io. */
export function fromBoardgameIO<G, Rest = unknown>(
  game: BoardgameIOGame<G> & Rest,
  options?: BoardgameIOOptions<G>,
): AdaptedGame<G>;
export function fromBoardgameIO(game: BoardgameIOGame, options: BoardgameIOOptions = {}): AdaptedGame {
  assertInputs(game, options);
  const reducer = reducerOf(libraryOfCaller(fromBoardgameIO), game);
  const moves = new Moves(reducer, { ...options, legal: options.legal ?? game.ai?.enumerate });
  const { minPlayers = 1, maxPlayers = Number.MAX_SAFE_INTEGER } = game;
  const { players = Math.min(game.minPlayers ?? 2, maxPlayers), setupData, spectators = true } = options;
  const most = options.players ?? Math.min(game.maxPlayers ?? players, MAX_CHECKED_PLAYERS);
  const setups = Array.from({ length: most - players + 1 }, (_, more) => ({ players: players + more }));
  const hasSecrets = reducer.hasView || reducer.hasRedact;
  return {
    name: game.name?.match(/[\p{L}\p{N}][\p{L}\p{N}_-]*/gu)?.join("-") ?? "default",
    rulesVersion: 1,
    schemas: {
      setup: z.object({
        players: z.int().min(minPlayers).max(maxPlayers).default(players),
        setupData: setupData === undefined ? z.unknown().optional() : z.unknown().default(setupData),
      }),
      command: moves.schema,
      event: Event,
    },
    setups: setups.length > 1 ? setups : undefined,
    unlisted: moves.typesListed("some"),
    hinted: moves.typesListed("hinted"),
    players: (setup) => setup.players,
    start(setup, random) {
      const problem = game.validateSetupData?.(setup.setupData, setup.players);
      if (problem !== undefined) throw new SetupError(["setupData"], problem);
      return reducer.start(setup.players, copy(setup.setupData), random);
    },
    active: ({ ctx }) => activeSeats(ctx),
    legal: (state, player) => moves.legal(frozen(state), player),
    refuse: (state, command, player) => moves.refuse(frozen(state), player, command),
    resolve({ state, player, random, emit }, command) {
      const before = frozen(state);
      const result = reducer.play(before, player, command, random);
      // A move that is invalid only on this roll of the dice does nothing.
      const { state: after, ...logged } =
        "state" in result ? result : { state: before, redact: hasSecrets || undefined };
      const edits = editsBetween(before, frozen(after));
      const event: BoardgameIOEvent = { ...command, player, ...logged, edits };
      emit(event as DeepReadonly<BoardgameIOEvent>);
    },
    reduce(state, { edits = [] }) {
      for (const edit of edits) applyEdit(state, edit);
    },
    outcome: ({ ctx }) => (ctx.gameover === undefined ? undefined : outcomeOf(ctx.gameover, ctx.numPlayers)),
    describe,
    ...(reducer.hasView && {
      view(state, viewer) {
        const whole = frozen(state);
        if (viewer === "all") return whole;
        return viewer === "public" && !spectators ? { G: null, ctx: whole.ctx } : reducer.view(whole, viewer);
      },
    }),
    ...(hasSecrets && {
      viewEvent: ({ edits, ...event }, viewer) =>
        event.redact && viewer !== event.player ? { ...event, args: null } : event,
      conceals: (event) => event.redact === true,
    }),
  };
}

function assertInputs(game: unknown, options: object): void {
  if (!isContainer(game) || !(game.moves || game.phases || game.turn)) {
    throw new DefinitionError("fromBoardgameIO takes a boardgame.io game: an object with moves, phases or turn.");
  }
  const known = ["players", "setupData", "moves", "legal", "spectators"];
  const unknown = Object.keys(options).find((name) => !known.includes(name));
  if (unknown)
    throw new DefinitionError(`fromBoardgameIO has no option "${unknown}". ${suggest(unknown, known, "options")}`);
}

function describe({ type, player, args, edits }: BoardgameIOEvent): string {
  if (!edits) return `Seat ${player} plays ${type} ${args ? quote(args) : "with hidden arguments"}.`;
  const told = edits.filter(({ path: [root, field] }) => root !== "ctx" || field === "phase" || field === "gameover");
  const more = told.length > DESCRIBED_EDITS ? [`and ${told.length - DESCRIBED_EDITS} more`] : [];
  return [...told.slice(0, DESCRIBED_EDITS).map(describeEdit), ...more].join(", ") || "G stays as it is.";
}
