import { copy, InputError, isPlain, messageOf, NotPlainError, quote } from "@turnlog/base";
import {
  type Game,
  type Outcome,
  type Refusal,
  type Step,
  seatStyle,
  type Tagged,
  type Teams,
  type Transition,
} from "@turnlog/engine";
import { foldInPlace, openGame, Referee, Stream, storeSetup, teamsOf } from "@turnlog/engine/internal";
import { isOwn, type Law, Violation } from "./laws/laws.ts";
import { assertAgreesWithListing } from "./laws/listing.ts";
import { ReplayCheck, type ReplayLaw } from "./laws/replays.ts";
import { assertInvariants, assertStanding, assertStepInvariants, stuck } from "./laws/standing.ts";
import { assertSoundState, firstDifference } from "./laws/tree.ts";
import { gameStack, Interrupted, type Sandbox, type Task } from "./sandbox/sandbox.ts";
import {
  type InspectionCall,
  isSameFault,
  type PlayedScript,
  type Probe,
  type RunFinding,
  type ScriptedMove,
  type Stage,
  type Start,
} from "./script.ts";

/** The answer to a move that a rule threw on when it was asked about. */
export const NO_ANSWER: Refusal = { code: "no-answer", message: "A rule threw." };

/**
 * One match that is held to the laws. Its methods throw a `Violation` at a fault that ends it, and `findingOf` then
 * tells the story. It uses a `Referee` and not a `Match`, to find a bad write at the very step that makes it.
 */
export class Trial implements PlayedScript {
  readonly game: Game;
  moves: ScriptedMove[] = [];
  steps: Step[] = [];
  start: Start | undefined;
  stage: Stage = "play";
  inspection: InspectionCall | undefined;
  readonly isQuick: boolean;
  /** Whether to go on after a fault, where that is possible, so that it does not hide the faults behind it. */
  goesOnAfter: (finding: RunFinding) => boolean = () => false;
  /** The faults that it has gone on after, each once. */
  readonly flagged: RunFinding[] = [];
  /** Whether the state had to be put right after a bad write, so that no other playing can go as this one did. */
  isRepaired = false;
  /** The game without the invariants that this match has broken already. */
  #unbroken: Game;
  #referee!: Referee;
  /** A second state, which only ever sees `reduce`. */
  #folded: object = {};
  #listings: (readonly Tagged[] | undefined)[] = [];
  #attempt: ScriptedMove | undefined;
  #probes: readonly ScriptedMove[] | undefined;
  #replay: ReplayCheck | undefined;

  /** With `only` it is quick: it leaves out the walks of the state, `legal`, and every invariant but that law. */
  constructor(
    readonly sandbox: Sandbox,
    readonly setup: unknown,
    readonly seed: string,
    only?: Law,
  ) {
    this.isQuick = only !== undefined;
    this.game = only === undefined ? sandbox.game : withInvariants(sandbox.game, (law) => law === only);
    this.#unbroken = this.game;
  }

  get players(): number {
    return this.start?.names.length ?? 0;
  }

  get teams(): Teams {
    return teamsOf(this.game, this.start?.setup, this.players);
  }

  get state(): object {
    return this.#referee.working.state;
  }

  get active(): readonly number[] {
    return this.#referee.working.active;
  }

  get outcome(): Outcome | undefined {
    return this.#referee.working.outcome;
  }

  /** Starts the match. A setup that the game turns down is an `InputError`, not a violation. */
  begin(): void {
    const { game } = this;
    this.sandbox.ambient.reset();
    this.#seedAmbient(0);
    const stream = new Stream(this.seed);
    const { players, state, ...setup } = asPlainJsonLaw(() => openGame(game, storeSetup(game, this.setup), stream));
    const names = Array.from({ length: players }, (_, seat) => seatStyle(game, seat).name);
    this.start = { ...setup, names, state, draws: stream.draws };
    this.#folded = copy<object>(state);
    this.#referee = new Referee(game, names.length, copy<object>(state), stream);
    this.#inspect([]);
  }

  /** In place of `begin`, takes up a match after steps that are known to be sound. */
  resume(start: Start, moves: readonly ScriptedMove[], steps: readonly Step[]): void {
    this.sandbox.ambient.reset();
    this.#seedAmbient(steps.length);
    this.start = start;
    this.moves = [...moves];
    this.steps = [...steps];
    this.#folded = copy<object>(start.state);
    for (const { events } of steps) foldInPlace(this.game, this.#folded, events);
    this.#restore();
  }

  legal(player: number): readonly Tagged[] {
    this.#listings[player] ??= this.#referee.working.legal(player);
    const listed = this.#listings[player];
    if (Array.isArray(listed)) return listed;
    throw new Violation("can-act", `legal gives ${quote(listed)} for seat ${player}, not a list of commands.`);
  }

  /** The position of the match's dice. */
  get draws(): number {
    return this.#referee.stream.draws;
  }

  /** The engine's answer to a move, which is held to no law. */
  refusalOf(move: ScriptedMove): Refusal | undefined {
    this.stage = "probe";
    this.#attempt = move;
    const verdict = this.#referee.judge(move.player, move.command);
    this.#attempt = undefined;
    return verdict.ok ? undefined : verdict.refusal;
  }

  /** Asks about moves without playing them. Each answer must agree with `legal`, and the state must stay as it is. */
  probe(moves: readonly ScriptedMove[]): Probe[] {
    this.stage = "probe";
    const probes = moves.map((move) => {
      this.#attempt = move;
      let answer: Refusal | undefined = NO_ANSWER;
      this.flagging(() => {
        const verdict = this.#referee.judge(move.player, move.command);
        answer = verdict.ok ? undefined : verdict.refusal;
        assertAgreesWithListing(this.game, this.legal(move.player), move, verdict);
      });
      return { move, refusal: answer };
    });
    this.#attempt = undefined;
    this.#probes = moves;
    this.assertUntouched("refusal-changes-nothing", "refuse");
    this.#probes = undefined;
    return probes;
  }

  /** Flags a fault unless the state is still what the events made it. */
  assertUntouched(law: Law, suspect: string): void {
    const difference = firstDifference(this.#folded, this.state, ["state"]);
    if (!difference) return;
    const message = `${suspect} changed ${difference.path} from ${difference.left} to ${difference.right}.`;
    // The rule that wrote to the state before is the likelier culprit.
    if (!this.isRepaired) this.flag(new Violation(law, message));
    this.#restore();
  }

  /** Notes a fault that the match can go on after, or throws it if the match is not to. */
  flag(error: unknown): void {
    // Some faults show at every step, and a stack is dear to read.
    if (error instanceof Violation && this.flagged.some(({ message }) => message === error.message)) return;
    const finding = this.findingOf(error);
    if (!this.goesOnAfter(finding)) throw error;
    if (!this.flagged.some((other) => isSameFault(other, finding))) this.flagged.push(finding);
  }

  /** Does something, and flags what it throws. */
  flagging(action: () => void): void {
    try {
      action();
    } catch (error) {
      this.flag(error);
    }
  }

  /** Plays a move, and says whether it became a step. It does not if it is refused, or if a `Match` would fail on it. */
  play({ player, command: sent }: ScriptedMove): boolean {
    const { game } = this;
    this.stage = "play";
    // A listed command may hold a piece of the state, which is about to change.
    const move = { player, command: copy<Tagged>(sent) };
    this.#attempt = move;
    this.#seedAmbient(this.moves.length + 1);
    const step = this.#decide(move);
    if (!step) {
      this.#attempt = undefined;
      return false;
    }
    const { command, events } = step;
    this.#listings = [];
    // A step invariant needs the state before, but is not to blame for a write outside `reduce`, which shows later.
    const transition = { before: this.#folded, player, command, events, after: this.state };
    const brokenByStep = this.#brokenBy((unbroken) => this.assertStep(unbroken, transition, step.step));
    try {
      foldInPlace(game, this.#folded, events);
    } catch (error) {
      const message = `The events alone cannot be folded: ${messageOf(error)}`;
      throw new Violation("state-from-events", message, {
        cause: error instanceof Violation ? error.cause : undefined,
      });
    }
    this.moves.push(move);
    this.steps.push(step);
    this.#attempt = undefined;
    this.#inspect(brokenByStep);
    return this.steps.at(-1) === step;
  }

  /** Plays the match so far again, in the way that a law asks for. */
  *replay(law: ReplayLaw): Task {
    this.stage = "replay";
    this.#replay = new ReplayCheck(this.sandbox, this);
    try {
      yield* this.#replay.check(law);
    } catch (error) {
      this.flag(error);
    }
    this.#replay = undefined;
  }

  /** Runs a task that plays this match, and gives the fault that ends it, if one does. */
  findingIn(task: Task, timeoutMs?: number): Promise<RunFinding | undefined> {
    return this.sandbox.run(task, timeoutMs).then(
      () => undefined,
      (error) => this.findingOf(error),
    );
  }

  /** The match up to where it threw `error`. */
  findingOf(error: unknown): RunFinding {
    if (error instanceof InputError || error instanceof Interrupted) throw error;
    // The engine's own complaints, and a schema that throws, come without a law.
    const violation =
      error instanceof Violation ? error : new Violation("no-throw", messageOf(error), { cause: error });
    const { law, message, subject, cause } = violation;
    const { setup, seed, start, stage, inspection } = this;
    // A state that is not JSON cannot be recorded, so the step that made it counts as a command that failed.
    const unrecordable = law === "plain-json" && stage !== "inspect" ? this.moves.at(-1) : undefined;
    const length = this.#replay?.step ?? this.moves.length - (unrecordable ? 1 : 0);
    const [moves, steps] = [this.moves.slice(0, length), this.steps.slice(0, length)];
    const attempt = unrecordable ?? violation.attempt ?? this.#attempt;
    const stack = cause instanceof Error ? gameStack(cause) : undefined;
    const attempts = (attempt ? [attempt] : (this.#probes ?? [])).filter((move) => isPlain(move));
    return {
      law,
      message,
      subject,
      stage,
      inspection,
      stack,
      setup,
      seed,
      start,
      moves,
      steps,
      attempts: copy<ScriptedMove[]>(attempts),
    };
  }

  /** Holds a step to the step invariants of `game`. */
  protected assertStep(game: Game, transition: Transition<object, Tagged, Tagged>, _step: number): void {
    assertStepInvariants(game, transition);
  }

  #decide({ player, command }: ScriptedMove): Step | undefined {
    try {
      const result = this.#referee.play(this.moves.length + 1, player, command);
      return result.ok ? result.step : undefined;
    } catch (error) {
      if (error instanceof Violation && error.law === "no-hang") throw error;
      this.flag(error);
      this.#restore();
    }
  }

  #inspect(brokenByStep: readonly unknown[]): void {
    let deadEnd = thrownBy(() => this.#assertCanGoOn());
    const unbroken = this.#unbroken;
    const brokenByState = this.#brokenBy((game) => assertInvariants(game, this.state));
    // This comes last, to see what `legal` wrote, but speaks first: an unsound state explains whatever else is wrong.
    const unsound = this.isQuick ? undefined : thrownBy(() => assertSoundState(this.state, this.#folded));
    if (unsound) {
      this.#unbroken = unbroken;
      if (!this.#repair(unsound)) return;
      deadEnd = thrownBy(() => this.#assertCanGoOn());
    }
    const broken = unsound
      ? this.#brokenBy((game) => assertInvariants(game, this.state))
      : [...brokenByState, ...brokenByStep];
    for (const error of broken) this.flag(error);
    if (deadEnd) throw deadEnd;
  }

  #assertCanGoOn(): void {
    const { game, active, outcome } = this;
    assertStanding(this.#referee.working, this.players);
    if (this.isQuick || outcome) return;
    const canAct = active.map((seat) => this.legal(seat).length > 0).includes(true);
    // With unlisted types only a search for a command can tell, and that is the caller's.
    if (!canAct && !game.unlisted?.length) throw stuck(game, this);
  }

  /** Goes on from what the events made the state or, if that is not JSON, from before the step. Says whether the step stays. */
  #repair(unsound: unknown): boolean {
    const { start, moves, steps } = this;
    if (!start || steps.length === 0) throw unsound;
    this.flag(unsound);
    if (!isPlain(this.state) || !isPlain(this.#folded)) {
      this.resume(start, moves.slice(0, -1), steps.slice(0, -1));
      return false;
    }
    this.isRepaired = true;
    this.#folded = copy<object>(this.#folded);
    this.#restore();
    return true;
  }

  /** What the invariants throw. Each is broken once in a match, and then no longer asked. */
  #brokenBy(assert: (game: Game) => void): unknown[] {
    const error = thrownBy(() => assert(this.#unbroken));
    if (!(error instanceof Violation && isOwn(error.law))) return error ? [error] : [];
    this.#unbroken = withInvariants(this.#unbroken, (law) => law !== error.law);
    return [error, ...this.#brokenBy(assert)];
  }

  #restore(): void {
    const stream = new Stream(this.seed, this.steps.at(-1)?.draws ?? this.start?.draws);
    this.#referee = new Referee(this.game, this.players, copy<object>(this.#folded), stream);
    this.#listings = [];
  }

  /** With this, even rules that call `Math.random` go alike when the match is played again. */
  #seedAmbient(step: number): void {
    this.sandbox.ambient.enter("ordinary", `${this.seed} ${step}`);
  }
}

function withInvariants(game: Game, isKept: (law: string) => boolean): Game {
  const only = <Test>(kind: string, tests: Readonly<Record<string, Test>> = {}): Record<string, Test> =>
    Object.fromEntries(Object.entries(tests).filter(([name]) => isKept(`${kind}: ${name}`)));
  return {
    ...game,
    invariants: only("invariant", game.invariants),
    stepInvariants: only("step-invariant", game.stepInvariants),
  };
}

function thrownBy(action: () => void): unknown {
  try {
    action();
  } catch (error) {
    return error;
  }
}

function asPlainJsonLaw<T>(action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw error instanceof NotPlainError ? new Violation("plain-json", `${error.reason}.`) : error;
  }
}
