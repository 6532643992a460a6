import type { Game } from "./game.ts";
import { copy, detach } from "./json/copy.ts";
import type { DeepReadonly } from "./json/readonly.ts";
import { type Random, Stream } from "./random.ts";
import type { Context, Outcome, Simulation, Tagged } from "./rules.ts";
import { parseSetup, type StartOptions } from "./setup.ts";

const NOTHING: readonly never[] = [];

/** Starts a simulation. For the same seed, setup and commands it goes exactly as a match does. */
export function startSimulation<State extends object, Command extends Tagged, Event extends Tagged, SetupInput>(
  game: Game<State, Command, Event, object, unknown, SetupInput>,
  options: StartOptions<NoInfer<SetupInput>> = {},
): Simulation<State, Command> {
  const random = new Stream(options.seed === undefined ? undefined : String(options.seed));
  return new WorkingCopy(game, copy<State>(game.start(parseSetup(game, options.setup), random)), random);
}

/** A simulation from a copy of any state. */
export function simulateFrom<State extends object, Command extends Tagged, Event extends Tagged>(
  game: Game<State, Command, Event>,
  state: DeepReadonly<State>,
  random: Random,
): Simulation<State, Command> {
  return new WorkingCopy(game, copy<State>(state), random);
}

/** The private, plain, mutable state that rules run on. A match keeps one too, so rules run one way only. */
export class WorkingCopy<State extends object, Command extends Tagged, Event extends Tagged>
  implements Simulation<State, Command>
{
  readonly state: State;
  active: readonly number[] = NOTHING;
  outcome: Outcome | undefined = undefined;
  readonly #game: Game<State, Command, Event>;
  readonly #context: Context<State, Event> & { player: number };

  /** Takes `state` as its own. `witness` sees each event before `reduce` does. */
  constructor(
    game: Game<State, Command, Event>,
    state: State,
    random: Random,
    witness?: (event: DeepReadonly<Event>) => void,
  ) {
    const reduce = (event: DeepReadonly<Event>): void => game.reduce(state, detach<Event>(event));
    const emit = witness
      ? (event: DeepReadonly<Event>): void => {
          witness(event);
          reduce(event);
        }
      : reduce;
    this.state = state;
    this.#game = game;
    this.#context = { state, player: 0, random, emit };
    this.#settle();
  }

  legal(player: number): readonly Command[] {
    const { active } = this;
    if (active.length === 0) return NOTHING;
    return active[0] === player || active.includes(player) ? this.#game.legal(this.state, player) : NOTHING;
  }

  apply(player: number, command: Command): void {
    this.#context.player = player;
    this.#game.resolve(this.#context, command);
    this.#settle();
  }

  clone(random?: Random): Simulation<State, Command> {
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
