import type { Game } from "./game.ts";
import { describeProblem, firstProblem, validate } from "./input/validate.ts";
import { frozenCopy } from "./json/freeze.ts";
import { whyNotPlain } from "./json/plain.ts";
import type { DeepReadonly } from "./json/readonly.ts";
import type { Stream } from "./random.ts";
import type { Refusal, Tagged } from "./rules.ts";
import { isSeat } from "./sight.ts";
import { WorkingCopy } from "./simulation.ts";

export type Verdict<Command> =
  { readonly ok: true; readonly command: Command } | { readonly ok: false; readonly refusal: Refusal };

/** Runs the rules on a working copy with every check on: what goes in, and what comes out. */
export class Referee<State extends object = object, Command extends Tagged = Tagged, Event extends Tagged = Tagged> {
  readonly working: WorkingCopy<State, Command, Event>;
  readonly stream: Stream;
  readonly #game: Game<State, Command, Event>;
  readonly #players: number;
  #emitted: Event[] = [];

  /** Takes `state` and `stream` as its own. */
  constructor(game: Game<State, Command, Event>, players: number, state: State, stream: Stream) {
    this.#game = game;
    this.#players = players;
    this.stream = stream;
    this.working = new WorkingCopy(game, state, stream, (event) => this.#keep(event));
  }

  /** Whether a seat may send a command now. If so, the command comes back with its defaults filled in. */
  judge(player: number, input: unknown): Verdict<Command> {
    const game = this.#game;
    const notPlain = whyNotPlain(input, "command");
    if (notPlain) return refused("invalid-command", `Not a command of ${game.name}: ${notPlain}`);
    const parsed = validate(game.schemas.command, input);
    if (!parsed.ok)
      return refused("invalid-command", `Not a command of ${game.name}: ${describeProblem(parsed.problem)}`);
    const { state, active, outcome } = this.working;
    if (outcome) return refused("game-over", "The game is over.");
    if (!isSeat(player, this.#players)) return refused("not-your-turn", `There is no seat ${player} in this match.`);
    if (!active.includes(player) && !game.anytime?.includes(parsed.value.type)) {
      return refused("not-your-turn", `It is not seat ${player}'s turn; seat ${active.join(" or ")} is to play.`);
    }
    const refusal = game.refuse(state, parsed.value, player);
    if (!refusal) return { ok: true, command: parsed.value };
    if (typeof refusal.code !== "string" || typeof refusal.message !== "string") {
      throw new TypeError(`refuse returned ${JSON.stringify(refusal)}, not { code, message } or undefined`);
    }
    return refused(refusal.code, refusal.message);
  }

  /** Plays an accepted command and returns its events, checked and frozen. After a throw, make a new referee. */
  decide(player: number, command: Command): readonly Event[] {
    const events: Event[] = [];
    this.#emitted = events;
    this.working.apply(player, command);
    if (events.length === 0) throw new TypeError("resolve emitted no event. Every accepted command must emit one.");
    return Object.freeze(events);
  }

  #keep(event: DeepReadonly<Event>): void {
    const kept = frozenCopy<Event>(event, "event");
    const { error } = this.#game.schemas.event.safeParse(event);
    if (error) {
      const problem = describeProblem(firstProblem(error, event));
      throw new TypeError(`The event ${JSON.stringify(event)} does not fit its schema: ${problem}`);
    }
    this.#emitted.push(kept);
  }
}

function refused(code: string, message: string): Verdict<never> {
  return { ok: false, refusal: { code, message } };
}
