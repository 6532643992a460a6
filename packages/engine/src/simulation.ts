import { type AlterationByType, commandAlterations, copy, type DeepReadonly, safeParse } from "@turnlog/base";
import { reduceReturned } from "./fold.ts";
import type { Game } from "./game.ts";
import { lensOf } from "./lens.ts";
import { type Random, Stream } from "./random.ts";
import type { Context, Outcome, Simulation, Tagged, Viewer } from "./rules.ts";
import { type Flatness, flatnessOf, isFlatIn } from "./schema/flatness.ts";
import { parseSetup, type StartOptions } from "./setup.ts";

const NOTHING: readonly never[] = [];

/** No game needs more, and a loop that emits reaches it in about a second. */
const MAX_EVENTS_A_STEP = 1_000_000;

/** A step emitted so much that it is taken to loop for ever. */
export class EndlessStepError extends RangeError {
  constructor(amount: string) {
    super(`resolve emitted ${amount} in one step and did not return. Look for a loop or a trigger that never ends.`);
  }
}

/** Starts a simulation. For the same seed, setup and commands it goes exactly as a match does. */
export function startSimulation<
  State extends object,
  Command extends Tagged,
  Event extends Tagged,
  SetupInput,
  View extends object = object,
>(
  game: Game<State, Command, Event, View, unknown, SetupInput>,
  options: StartOptions<NoInfer<SetupInput>> = {},
): Simulation<State, Command, Event, View> {
  const random = new Stream(options.seed === undefined ? undefined : String(options.seed));
  return new WorkingCopy(game, copy<State>(game.start(parseSetup(game, options.setup), random)), random);
}

/** A simulation from a copy of any state, which rolls the dice of `random`. */
export function simulateFrom<State extends object, Command extends Tagged, Event extends Tagged, View extends object>(
  game: Game<State, Command, Event, View>,
  state: NoInfer<DeepReadonly<State>>,
  random: Random,
): Simulation<State, Command, Event, View> {
  return new WorkingCopy(game, copy<State>(state), random);
}

/** A command as the rules would get it, after its schema's defaults and transforms. It is not checked. */
export function parseCommand<Command extends Tagged>(game: Game<object, Command>, command: Command): Command {
  const alterations = commandAlterations(game.schemas.command);
  if (!alterations || alterations(command.type) === "none") return command;
  return safeParse(game.schemas.command, command).data ?? command;
}

/** The private, plain, mutable state that rules run on. A match keeps one too, so rules run one way only. */
export class WorkingCopy<
  State extends object,
  Command extends Tagged,
  Event extends Tagged,
  View extends object = object,
> implements Simulation<State, Command, Event, View>
{
  readonly state: State;
  active: readonly number[] = NOTHING;
  outcome: Outcome | undefined = undefined;
  readonly #game: Game<State, Command, Event, View>;
  readonly #alterations: AlterationByType | null;
  readonly #commands: Flatness;
  readonly #context: Context<State, Event> & { player: number; isUnwatched: boolean };
  #onEvent: ((event: DeepReadonly<Event>) => void) | undefined = undefined;
  #isChecked = false;
  #emitted = 0;

  /** Takes `state` as its own. */
  constructor(game: Game<State, Command, Event, View>, state: State, random: Random) {
    const events = flatnessOf(game.schemas.event);
    const reduce = (event: Event): void => {
      if (++this.#emitted > MAX_EVENTS_A_STEP) throw new EndlessStepError("1,000,000 events");
      if (game.reduce(state, event) !== undefined && this.#onEvent) throw reduceReturned();
    };
    const emit = (event: DeepReadonly<Event>): void => {
      this.#onEvent?.(event);
      // `reduce` may keep a list or an object of its event, which may be a constant or a part of the state.
      // In a step that is checked, it must get just what a replay would give it.
      reduce(!this.#isChecked && isFlatIn(events, event) ? (event as Event) : copy<Event>(event));
    };
    // For the kit: in an unwatched step, an event that shares nothing and is not used again needs no copy.
    emit.unheard = reduce;
    this.state = state;
    this.#game = game;
    this.#alterations = commandAlterations(game.schemas.command);
    this.#commands = flatnessOf(game.schemas.command);
    this.#context = { state, player: 0, random, emit, isUnwatched: false };
    this.#settle();
  }

  legal(player: number): readonly Command[] {
    const { active } = this;
    if (active.length === 0) return NOTHING;
    return active[0] === player || active.includes(player) ? this.#game.legal(this.state, player) : NOTHING;
  }

  view(viewer: Viewer): DeepReadonly<View> {
    return lensOf(this.#game, viewer).state(this.state);
  }

  apply(player: number, command: Command): void {
    const isAltered = this.#alterations !== null && this.#alterations(command.type) !== "none";
    this.resolve(player, isAltered ? parseCommand(this.#game, command) : command);
  }

  play(player: number, command: Command, viewer: Viewer = "all"): Event[] {
    const lens = lensOf(this.#game, viewer);
    const events: Event[] = [];
    this.resolve(player, parseCommand(this.#game, command), (event) => {
      const seen = lens.event(event);
      if (seen) events.push(copy<Event>(seen));
    });
    return events;
  }

  /** Runs the rules on a command that is parsed already. `onEvent` sees each event before `reduce` does. */
  resolve(player: number, command: Command, onEvent?: (event: DeepReadonly<Event>) => void, isChecked = false): void {
    this.#context.player = player;
    this.#context.isUnwatched = onEvent === undefined;
    this.#onEvent = onEvent;
    this.#isChecked = isChecked;
    this.#emitted = 0;
    // The rules may use up a list in their command, which the sender keeps, and which may be a part of the state.
    this.#game.resolve(
      this.#context,
      !isChecked && isFlatIn(this.#commands, command) ? command : copy<Command>(command),
    );
    this.#settle();
  }

  clone(random?: Random): Simulation<State, Command, Event, View> {
    const own = this.#context.random;
    return simulateFrom(this.#game, this.state, random ?? (own instanceof Stream ? own.copyAt() : own));
  }

  #settle(): void {
    const outcome = this.#game.outcome(this.state);
    if (outcome) {
      this.outcome = copy<Outcome>(outcome);
      this.active = NOTHING;
    } else {
      this.active = this.#game.active(this.state);
    }
  }
}
