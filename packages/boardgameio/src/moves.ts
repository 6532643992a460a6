import { copy, distinctBy, isContainer, quote, sameJson } from "@turnlog/base";
import { createRandom, type Refusal, z } from "@turnlog/engine";
import { type Arguments, argumentsOf, HINTED } from "./arguments.ts";
import { quietly, type Reducer } from "./reducer.ts";
import type {
  BoardgameIOOptions,
  BoardgameIOCommand as Command,
  EnumeratedMove,
  BoardgameIOState as State,
} from "./types.ts";

export function activeSeats({
  activePlayers,
  currentPlayer,
}: Pick<State["ctx"], "activePlayers" | "currentPlayer">): number[] {
  return (activePlayers ? Object.keys(activePlayers) : [currentPlayer]).map(Number);
}

/** Which commands a seat may send. */
export class Moves {
  readonly schema: z.ZodType<Command>;
  readonly #reducer: Reducer;
  readonly #enumerate: BoardgameIOOptions["legal"];
  readonly #arguments: Map<string, Arguments>;

  /** `options.legal` is the game's `ai.enumerate`, unless the user gave one. */
  constructor(reducer: Reducer, options: BoardgameIOOptions) {
    this.#reducer = reducer;
    this.#enumerate = options.legal;
    this.#arguments = argumentsOf(reducer, options);
    const [first, ...rest] = [...this.#arguments].map(([type, { schema }]) =>
      z.object({ type: z.literal(type), args: schema }),
    );
    // `enumerate` may list any event. The schema does not name those, or reports would miss them in every game.
    const events = [...reducer.events.keys()].filter((type) => options.legal && options.moves?.[type] === undefined);
    const event = z.object({
      type: z.custom<string>((type) => events.some((name) => name === type)),
      args: HINTED.schema,
    });
    const named = first ? z.discriminatedUnion("type", [first, ...rest]) : event;
    this.schema = (events.length > 0 ? z.union([named, event]) : named) as z.ZodType<Command>;
    for (const type of events) this.#arguments.set(type, HINTED);
  }

  typesListed(listing: Arguments["listing"]): string[] {
    return [...this.#arguments].flatMap(([type, known]) => (known.listing === listing ? type : []));
  }

  legal(state: State, player: number): Command[] {
    const listed = this.#listed(state, player);
    const canAct = (seat: number): boolean => seat !== player && this.#listed(state, seat).length > 0;
    if (listed.length > 0 || activeSeats(state.ctx).some(canAct)) return listed;
    // `enumerate` may leave out the only way on. Trying a move that takes no arguments is no guess.
    const bare = this.typesListed("hinted").filter((type) => this.#reducer.offersBare(state, player, type));
    return bare.map((type) => ({ type, args: [] })).filter((command) => this.#makesProgress(state, player, command));
  }

  refuse(state: State, player: number, command: Command): Refusal | undefined {
    try {
      return this.#reducer.refusalOf(state, player, command);
    } catch {
      // Arguments that a schema or `enumerate` vouches for are let through, to throw again as a fault of the rules.
      if (this.#arguments.get(command.type) !== HINTED) return undefined;
      if (this.#hints(state, player).some((hint) => sameJson(hint, command))) return undefined;
      return { code: "invalid-move", message: `The move ${command.type} cannot take these arguments.` };
    }
  }

  #listed(state: State, player: number): Command[] {
    const offered = [...this.#arguments].filter(([type]) => this.#reducer.offers(state, player, type));
    const hints = offered.some(([, { listing }]) => listing !== "all") ? this.#hints(state, player) : [];
    return offered.flatMap(([type, { schema, candidates, listing }]) => {
      const hinted = hints.filter((hint) => hint.type === type).map(({ args }) => args);
      const tried = listing === "all" ? candidates : distinctBy([...hinted, ...candidates]);
      const isAccepted = (args: readonly unknown[]): boolean => {
        const { data } = schema.safeParse(args);
        return Array.isArray(data) && !this.refuse(state, player, { type, args: data });
      };
      return tried.filter(isAccepted).map((args) => ({ type, args: copy(args) }));
    });
  }

  #hints({ G, ctx }: State, player: number): Command[] {
    const items: unknown = quietly(() => (this.#enumerate ? this.#enumerate(G, ctx, String(player)) : []));
    if (Array.isArray(items) && items.every(isEnumerated)) return items.map((item) => this.#commandOf(item));
    throw new TypeError(`The moves are listed as ${quote(items)}, and not as a list of { move, args }.`);
  }

  #commandOf(item: EnumeratedMove): Command {
    const { type, args = [] } =
      "payload" in item ? item.payload : { type: "move" in item ? item.move : item.event, args: item.args };
    const isEvent = "payload" in item ? item.type === "GAME_EVENT" : !("move" in item);
    // The arguments arrive as they would over the network.
    return { type: isEvent ? this.#reducer.typeOfEvent(type) : type, args: JSON.parse(JSON.stringify([args].flat())) };
  }

  /** Many moves decline by doing nothing, which boardgame.io counts as a move all the same. */
  #makesProgress(state: State, player: number, command: Command): boolean {
    const progressOf = ({ ctx, ...rest }: State) => [rest, ctx.turn, ctx.phase, ctx.activePlayers, ctx.gameover];
    const result = !this.refuse(state, player, command) && this.#reducer.play(state, player, command, createRandom(""));
    return result && "state" in result && !sameJson(progressOf(state), progressOf(result.state));
  }
}

function isEnumerated(item: unknown): item is EnumeratedMove {
  return isContainer(item) && ("move" in item || "event" in item || "payload" in item);
}
