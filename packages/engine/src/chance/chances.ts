import { canonicalJson, copy, counted, type DeepReadonly, quote } from "@turnlog/base";
import type { Game } from "../game.ts";
import type { Tagged } from "../rules.ts";
import { parseSetup } from "../setup.ts";
import { WorkingCopy } from "../simulation.ts";
import { ChanceError, DiceEnumerator } from "./dice-enumerator.ts";

/** How much JSON the outcomes of one step may come to. */
const MAX_CHARACTERS = 100_000_000;

/** One way in which a start or a command can turn out. */
export interface Chance<State = object, Event = Tagged> {
  /** Above 0. Those of one list add up to 1. */
  readonly probability: number;
  /** The state that it leads to, which is the caller's own. */
  readonly state: State;
  /** With every secret. A start has none. */
  readonly events: Event[];
}

/** How hard to try to list chance. */
export interface ChanceOptions {
  /** The rules run once for each way in which the dice can fall, but at most this often. By default 100,000. */
  readonly maxRuns?: number;
}

/** Every first state of a game, each once, with its probability. Throws a `ChanceError` if it cannot be exact. */
export function chancesOfStart<State extends object, Event extends Tagged, SetupInput>(
  game: Game<State, Tagged, Event, object, unknown, SetupInput>,
  options: ChanceOptions & { readonly setup?: NoInfer<SetupInput> } = {},
): Chance<State, Event>[] {
  const setup = parseSetup(game, options.setup);
  const run = (dice: DiceEnumerator): Omit<Chance<State, Event>, "probability"> => {
    return { state: copy<State>(game.start(copy(setup), dice)), events: [] };
  };
  return list(() => `the start of ${game.name}`, options, run);
}

/** Every outcome of a command that the rules would accept, as `chancesOfStart` lists them. `state` stays as it is. */
export function chancesOfCommand<State extends object, Command extends Tagged, Event extends Tagged>(
  game: Game<State, Command, Event>,
  state: NoInfer<DeepReadonly<State>>,
  player: number,
  command: NoInfer<DeepReadonly<Command>>,
  options: ChanceOptions = {},
): Chance<State, Event>[] {
  const run = (dice: DiceEnumerator): Omit<Chance<State, Event>, "probability"> => {
    const simulation = new WorkingCopy(game, copy<State>(state), dice);
    return { events: simulation.play(player, copy<Command>(command)), state: simulation.state };
  };
  return list(() => `${quote(command)} in ${game.name}`, options, run);
}

/** Runs that end in equal states by equal events are one outcome. */
function list<State, Event>(
  subject: () => string,
  { maxRuns }: ChanceOptions,
  run: (dice: DiceEnumerator) => Omit<Chance<State, Event>, "probability">,
): Chance<State, Event>[] {
  const dice = new DiceEnumerator(subject, maxRuns);
  const chances = new Map<string, Chance<State, Event>>();
  let characters = 0;
  try {
    do {
      const { state, events } = run(dice);
      // Most steps roll no dice, and need no key.
      const key = dice.path.length === 0 ? "" : canonicalJson([state, events]);
      const earlier = chances.get(key);
      chances.set(key, { probability: dice.probability + (earlier?.probability ?? 0), state, events });
      characters += earlier ? 0 : key.length;
      if (characters > MAX_CHARACTERS) {
        const size = counted(MAX_CHARACTERS, "character");
        throw new ChanceError(`Cannot list the dice of ${subject()}: its outcomes come to more than ${size} of JSON.`);
      }
    } while (dice.next());
  } catch (error) {
    throw dice.refusal ?? error;
  }
  return [...chances.values()];
}
