import { RuleError, type RuleSite } from "./errors.ts";
import { foldFrozen } from "./fold.ts";
import type { Game } from "./game.ts";
import {
  advance,
  beginSegment,
  type History,
  type Moment,
  positionAt,
  retreat,
  segmentsOf,
  stepsSince,
} from "./history.ts";
import { copy } from "./json/copy.ts";
import { freeze, frozenCopy } from "./json/freeze.ts";
import type { DeepReadonly } from "./json/readonly.ts";
import type { Match, MatchChange, PlayResult } from "./match.ts";
import { type Random, Stream } from "./random.ts";
import { Referee } from "./referee.ts";
import type { Outcome, Refusal, Simulation, Step, Tagged, Viewer } from "./rules.ts";
import { assertViewer, lensOf } from "./sight.ts";

/** A referee's working copy, plus the past, plus a frozen state that Immer folds from the same events. */
export class LiveMatch<State extends object, Command extends Tagged, Event extends Tagged, View extends object>
  implements Match<State, Command, Event, View>
{
  #moment: Moment<State, Command, Event>;
  #referee: Referee<State, Command, Event>;
  #state: State;
  #steps: readonly Step<Command, Event>[] = Object.freeze([]);
  #listeners: readonly ((change: MatchChange<Command, Event>) => void)[] = [];

  constructor(
    readonly game: Game<State, Command, Event, View>,
    readonly setup: unknown,
    readonly names: readonly string[],
    moment: Moment<State, Command, Event>,
    known?: { readonly state: State; readonly stream: Stream },
  ) {
    const { state, stream } = known ?? positionAt(game, moment);
    this.#moment = moment;
    this.#state = known ? state : freeze(state, "state");
    this.#referee = new Referee(game, names.length, copy<State>(state), stream);
  }

  get seed(): string {
    return this.#referee.stream.seed;
  }

  get draws(): number {
    return this.#referee.stream.draws;
  }

  get players(): number {
    return this.names.length;
  }

  get state(): DeepReadonly<State> {
    return this.#state;
  }

  get stepCount(): number {
    return this.#moment.count;
  }

  get steps(): readonly Step<Command, Event>[] {
    if (this.#steps.length < this.stepCount) {
      this.#steps = Object.freeze([...this.#steps, ...stepsSince(this.#moment, this.#steps.length)]);
    }
    return this.#steps;
  }

  get active(): readonly number[] {
    return [...this.#referee.working.active];
  }

  get outcome(): Outcome | undefined {
    const { outcome } = this.#referee.working;
    return outcome && this.#guarded(() => freeze(outcome, "outcome"));
  }

  get history(): History<State, Command, Event> {
    return { setup: this.setup, names: this.names, segments: segmentsOf(this.#moment) };
  }

  legal(player: number): Command[] {
    return this.#guarded(() => this.#referee.working.legal(player).map((command) => copy<Command>(command)));
  }

  view(viewer: Viewer): DeepReadonly<View> {
    assertViewer(viewer, this.players);
    return this.#guarded(() => lensOf(this.game, viewer).state(this.#state));
  }

  events(viewer: Viewer, since = 0): DeepReadonly<Event>[] {
    assertViewer(viewer, this.players);
    const events = stepsSince(this.#moment, since).flatMap((step) => step.events);
    return this.#guarded(() => lensOf(this.game, viewer).events(events));
  }

  refusal(player: number, command: Command): Refusal | undefined {
    const site = { step: this.stepCount + 1, player, command };
    const verdict = this.#guarded(() => this.#referee.judge(player, command), site);
    return verdict.ok ? undefined : verdict.refusal;
  }

  play(player: number, input: Command): PlayResult<Command, Event> {
    const referee = this.#referee;
    const count = this.#moment.count + 1;
    let step: Step<Command, Event>;
    try {
      const verdict = referee.judge(player, input);
      if (!verdict.ok) return verdict;
      const command = frozenCopy<Command>(verdict.command, "command");
      const events = referee.decide(player, verdict.command);
      this.#state = foldFrozen(this.game, this.#state, events);
      step = Object.freeze({ step: count, player, command, events, draws: referee.stream.draws });
    } catch (error) {
      this.#rewindTo(this.#moment);
      throw new RuleError(this.game.name, { step: count, player, command: input }, error);
    }
    this.#moment = advance(this.#moment, step, this.#state, referee.stream);
    for (const listener of this.#listeners) listener({ type: "played", step });
    return { ok: true, step };
  }

  undo(): Step<Command, Event> | undefined {
    const previous = retreat(this.#moment);
    if (!previous) return undefined;
    const [step] = stepsSince(this.#moment, previous.count);
    this.#state = frozenCopy<State>(this.#rewindTo(previous), "state");
    if (this.#steps.length > previous.count) this.#steps = Object.freeze([]);
    for (const listener of this.#listeners) listener({ type: "undone", step });
    return step;
  }

  fork({ seed }: { readonly seed?: string } = {}): Match<State, Command, Event, View> {
    const state = this.#state;
    const stream = seed === undefined ? this.#referee.stream.copyAt() : new Stream(String(seed));
    const moment = seed === undefined ? this.#moment : beginSegment(this.#moment, state, stream);
    return new LiveMatch(this.game, this.setup, this.names, moment, { state, stream });
  }

  simulate(random?: Random): Simulation<State, Command> {
    return this.#referee.working.clone(random);
  }

  subscribe(listener: (change: MatchChange<Command, Event>) => void): () => void {
    // A wrapper of its own, so that a listener subscribed twice is unsubscribed once.
    const subscription = (change: MatchChange<Command, Event>): void => listener(change);
    this.#listeners = [...this.#listeners, subscription];
    return () => {
      this.#listeners = this.#listeners.filter((other) => other !== subscription);
    };
  }

  #rewindTo(moment: Moment<State, Command, Event>): State {
    const { state, stream } = positionAt(this.game, moment);
    this.#referee = new Referee(this.game, this.players, state, stream);
    this.#moment = moment;
    return state;
  }

  #guarded<T>(rule: () => T, site?: RuleSite): T {
    try {
      return rule();
    } catch (error) {
      throw new RuleError(this.game.name, site ?? { step: this.stepCount }, error);
    }
  }
}
