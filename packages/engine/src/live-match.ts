import { copy, counted, type DeepReadonly, frozenCopy, InputError, sameJson, snapshot } from "@turnlog/base";
import { RuleError, type RuleSite } from "./errors.ts";
import { FoldedState } from "./folded-state.ts";
import type { Game } from "./game.ts";
import { guardsOf } from "./guards.ts";
import type { History } from "./history.ts";
import { assertViewer, isSeat, lensOf } from "./lens.ts";
import type { Match, MatchChange, PlayResult } from "./match.ts";
import { withNote } from "./note.ts";
import type { Past } from "./past.ts";
import { type Random, Stream } from "./random.ts";
import { Referee } from "./referee.ts";
import {
  type Departure,
  hasLeft,
  type Leaving,
  type Outcome,
  type Refusal,
  type Simulation,
  type Step,
  type Tagged,
  type Teams,
  type Viewer,
  withoutLeavers,
} from "./rules.ts";
import type { StoredSetup } from "./setup.ts";
import { Subscribers } from "./subscribers.ts";
import { teamsOf } from "./teams.ts";

const NO_STEPS: readonly never[] = Object.freeze([]);

/** What stays the same through a match and all its forks. */
export interface MatchTerms extends StoredSetup {
  readonly names: readonly string[];
}

/** A referee that decides the steps, the past that keeps them, and a frozen state that is folded from their events. */
export class LiveMatch<State extends object, Command extends Tagged, Event extends Tagged, View extends object>
  implements Match<State, Command, Event, View>
{
  readonly game: Game<State, Command, Event, View>;
  readonly setup: unknown;
  readonly names: readonly string[];
  readonly teams: Teams;
  readonly #settings: MatchTerms;
  readonly #past: Past<State, Command, Event>;
  readonly #subscribers = new Subscribers<MatchChange<Command, Event>>();
  #referee!: Referee<State, Command, Event, View>;
  #folded!: FoldedState<State, Event>;
  #outcome: Outcome | undefined;
  #steps: readonly Step<Command, Event>[] = NO_STEPS;

  /** `state` and `stream` are those at the end of the past. The state is frozen. */
  constructor(
    game: Game<State, Command, Event, View>,
    settings: MatchTerms,
    past: Past<State, Command, Event>,
    state: State = frozenCopy<State>(past.stateAt(past.length), "state"),
    stream: Stream = past.streamAt(past.length),
  ) {
    this.game = game;
    this.setup = settings.setup;
    this.names = settings.names;
    this.teams = teamsOf(game, settings.setup, settings.names.length);
    this.#settings = settings;
    this.#past = past;
    this.#standAt(state, stream);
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
    return this.#folded.snapshot;
  }

  get stepCount(): number {
    return this.#past.length;
  }

  get steps(): readonly Step<Command, Event>[] {
    if (this.#steps.length < this.stepCount) {
      this.#steps = Object.freeze([...this.#steps, ...this.#past.between(this.#steps.length)]);
    }
    return this.#steps;
  }

  get active(): readonly number[] {
    return [...this.#referee.working.active];
  }

  get outcome(): Outcome | undefined {
    return this.#outcome;
  }

  get departures(): readonly Departure[] {
    return this.#past.departures;
  }

  get history(): History<State, Command, Event> {
    const { name, rulesVersion } = this.game;
    const { departures, segments } = this.#past;
    return { game: name, rulesVersion, ...this.#settings, ...(departures.length > 0 && { departures }), segments };
  }

  step(step: number): Step<Command, Event> {
    this.#assertStep(step, 1);
    return this.#past.step(step);
  }

  stateAt(step: number): DeepReadonly<State> {
    return this.#frozenStateAt(step);
  }

  legal(player: number): Command[] {
    return this.#guarded(() => this.#referee.working.legal(player).map((command) => copy<Command>(command)));
  }

  view(viewer: Viewer): DeepReadonly<View> {
    assertViewer(viewer, this.players);
    const { state } = this;
    return this.#guarded(() => lensOf(this.game, viewer).state(state));
  }

  events(viewer: Viewer, since = 0): DeepReadonly<Event>[] {
    assertViewer(viewer, this.players);
    const events: DeepReadonly<Event>[] = [];
    for (const step of this.#past.between(since)) for (const event of step.events) events.push(event);
    return this.#guarded(() => lensOf(this.game, viewer).events(events));
  }

  refusal(player: number, command: Command): Refusal | undefined {
    const site = { step: this.stepCount + 1, player, command };
    const verdict = this.#guarded(() => this.#referee.judge(player, command), site);
    return verdict.ok ? undefined : verdict.refusal;
  }

  play(player: number, command: Command, options?: { readonly note?: unknown }): PlayResult<Command, Event> {
    return this.#play(player, command, options?.note, { player, cause: "resigned" });
  }

  leave(leaving: Leaving): void {
    const { player } = leaving;
    if (!isSeat(player, this.players)) throw new InputError(`There is no seat ${player} in this match.`);
    if (this.#outcome || hasLeft(this, player)) return;
    const { resign } = this.game;
    if (resign && this.#play(player, resign, undefined, leaving).ok) return;
    const departure = this.#depart(leaving, true);
    for (const guard of guardsOf(this)) guard.departure?.(departure);
  }

  /** `leaving` says why the seat leaves, if the command is the game's `resign`. */
  #play(player: number, command: Command, note: unknown, leaving: Leaving): PlayResult<Command, Event> {
    this.#subscribers.flush();
    const before = this.#past.length;
    let result: PlayResult<Command, Event>;
    try {
      result = this.#referee.play(before + 1, player, command);
      if (!result.ok) return result;
      if (note !== undefined) result = { ok: true, step: withNote(result.step, note) };
      this.#keep(result.step);
      if (isResigning(this.game, result.step.command) && !hasLeft(this, player)) this.#depart(leaving, false);
      for (const guard of guardsOf(this)) guard.step?.(result.step);
    } catch (error) {
      const fault = new RuleError(this.game.name, { step: before + 1, player, command }, this.#folded.explain(error));
      this.#rewindTo(before);
      throw fault;
    }
    this.#subscribers.publish({ type: "played", step: result.step });
    return result;
  }

  #depart({ player, cause, reason }: Leaving, standIn: boolean): Departure {
    const departure = frozenCopy<Departure>({ player, step: this.stepCount, cause, reason, standIn }, "departure");
    this.#past.addDeparture(departure);
    this.#noteOutcome();
    return departure;
  }

  undo(): Step<Command, Event> | undefined {
    this.#subscribers.flush();
    if (this.stepCount === 0) return undefined;
    const step = this.#past.step(this.stepCount);
    this.#rewindTo(step.step - 1);
    if (this.#steps.length >= step.step) this.#steps = NO_STEPS;
    this.#subscribers.publish({ type: "undone", step });
    return step;
  }

  fork({ at = this.stepCount, seed }: { at?: number; seed?: string } = {}): Match<State, Command, Event, View> {
    const state = this.#frozenStateAt(at);
    const past = this.#past.fork(at);
    if (seed !== undefined) past.beginSegment(state, new Stream(String(seed)));
    const isHere = seed === undefined && at === this.stepCount;
    return new LiveMatch(this.game, this.#settings, past, state, isHere ? this.#referee.stream.copyAt() : undefined);
  }

  simulate(random?: Random): Simulation<State, Command, Event, View> {
    return this.#referee.working.clone(random);
  }

  // It is bound, because React's `useSyncExternalStore` calls it without its match.
  readonly subscribe = (listener: (change: MatchChange<Command, Event>) => void): (() => void) =>
    this.#subscribers.add(listener);

  #keep(step: Step<Command, Event>): void {
    const { working, stream } = this.#referee;
    this.#past.add(step);
    this.#folded.advance(step.events, working.state, () => this.#past.stateAt(step.step));
    this.#noteOutcome();
    if (this.#past.wantsCheckpoint) this.#past.addCheckpoint(this.#folded.snapshot, stream.copyAt());
  }

  #frozenStateAt(step: number): State {
    this.#assertStep(step, 0);
    const present = this.#folded.snapshot;
    return step === this.stepCount ? present : this.#guarded(() => snapshot(present, this.#past.stateAt(step)));
  }

  /** Drops the later steps, and with them whatever a rule wrote to the working copy without an event. */
  #rewindTo(step: number): void {
    this.#past.truncate(step);
    this.#guarded(() => this.#standAt(frozenCopy<State>(this.#past.stateAt(step), "state"), this.#past.streamAt(step)));
  }

  #standAt(state: State, stream: Stream): void {
    this.#referee = new Referee(this.game, this.players, copy<State>(state), stream);
    this.#noteOutcome();
    this.#folded = new FoldedState(this.game, state);
  }

  #noteOutcome(): void {
    const { outcome } = this.#referee.working;
    this.#outcome = outcome && frozenCopy<Outcome>(withoutLeavers(outcome, this.departures, this.teams), "outcome");
  }

  #assertStep(step: number, first: number): void {
    if (Number.isInteger(step) && step >= first && step <= this.stepCount) return;
    throw new InputError(`The match has no step ${step}: it has ${counted(this.stepCount, "step")}.`);
  }

  #guarded<T>(rule: () => T, site?: RuleSite): T {
    try {
      return rule();
    } catch (error) {
      throw new RuleError(this.game.name, site ?? { step: this.stepCount }, error);
    }
  }
}

/** Other commands may share the type of the game's `resign`, and its schema may add defaults to it. */
function isResigning({ resign }: Game, command: object): boolean {
  return (
    resign !== undefined && Object.entries(resign).every(([key, value]) => sameJson(Reflect.get(command, key), value))
  );
}
