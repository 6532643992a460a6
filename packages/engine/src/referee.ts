import {
  commandAlterations,
  counted,
  type DeepReadonly,
  describeProblem,
  firstProblem,
  frozenCopy,
  parsesToItself,
  roughSize,
  safeParse,
  sameJson,
  type Validated,
  validate,
  validateStored,
  whyNotPlain,
} from "@turnlog/base";
import type { Game } from "./game.ts";
import { isSeat } from "./lens.ts";
import type { PlayResult } from "./match.ts";
import type { Stream } from "./random.ts";
import { isTagged, type Refusal, type Step, type Tagged } from "./rules.ts";
import { EndlessStepError, WorkingCopy } from "./simulation.ts";

/** A step's first events are not measured, which spares most steps the cost. */
const UNMEASURED_EVENTS = 16;
/** In characters of JSON. A loop that emits large events would fill the memory before it reached the cap on their number. */
const MAX_STEP_SIZE = 64 * 2 ** 20;

type Refused = { readonly ok: false; readonly refusal: Refusal };

/** A command as the rules get it, or why they do not. */
export type Verdict<Command = Tagged> = { readonly ok: true; readonly command: Command } | Refused;

/**
 * Decides steps on a working copy with every check on. Matches, `check`, `explore` and `verify` all decide them here.
 * After a throw its state may be half changed, so make a new one.
 */
export class Referee<
  State extends object = object,
  Command extends Tagged = Tagged,
  Event extends Tagged = Tagged,
  View extends object = object,
> {
  readonly working: WorkingCopy<State, Command, Event, View>;
  readonly stream: Stream;
  /** For a caller that knows what to expect of a step, and would rather not wait for the engine's own cap. */
  maxEvents = Number.POSITIVE_INFINITY;
  readonly #game: Game<State, Command, Event, View>;
  readonly #players: number;
  #events: Event[] = [];
  #size = 0;

  /** Takes `state` and `stream` as its own. */
  constructor(game: Game<State, Command, Event, View>, players: number, state: State, stream: Stream) {
    this.#game = game;
    this.#players = players;
    this.stream = stream;
    this.working = new WorkingCopy(game, state, stream);
  }

  /** Whether a seat may send a command now. If so, the command comes back as the rules would get it. */
  judge(player: number, input: unknown): Verdict<Command> {
    const notPlain = whyNotPlain(input, "command");
    if (notPlain) return refused("invalid-command", `Not a command of ${this.#game.name}: ${notPlain}`);
    return this.#judgeParsed(player, validate(this.#game.schemas.command, input));
  }

  /** Decides what a seat sent, as the step of this number. */
  play(step: number, player: number, input: unknown): PlayResult<Command, Event> {
    const verdict = this.judge(player, input);
    if (!verdict.ok) return verdict;
    const { command } = verdict;
    const schema = this.#game.schemas.command;
    const isEnough = !commandAlterations(schema) || sameJson(command, input) || parsesToItself(schema, command);
    return this.#decide(step, player, command, isEnough ? undefined : frozenCopy(input, "command"));
  }

  /** Decides a stored step anew. Its command was transformed when it was sent, and is not transformed again. */
  replay({ step, player, command, input }: Step): PlayResult<Command, Event> {
    if (input !== undefined) return this.play(step, player, input);
    const schema = this.#game.schemas.command;
    const alteration = commandAlterations(schema)?.(command.type) ?? "none";
    const verdict = this.#judgeParsed(player, validateStored(schema, alteration, command));
    return verdict.ok ? this.#decide(step, player, verdict.command, undefined) : verdict;
  }

  #judgeParsed(player: number, parsed: Validated<Command>): Verdict<Command> {
    const game = this.#game;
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

  #decide(step: number, player: number, parsed: Command, input: unknown): PlayResult<Command, Event> {
    const command = frozenCopy<Command>(parsed, "command");
    const events: Event[] = [];
    this.#events = events;
    this.#size = 0;
    this.working.resolve(player, parsed, this.#keep, true);
    if (events.length === 0) throw new TypeError("resolve emitted no event. Every accepted command must emit one.");
    const decided = { step, player, command, events: Object.freeze(events), draws: this.stream.draws };
    return { ok: true, step: Object.freeze(isTagged(input) ? { ...decided, input } : decided) };
  }

  readonly #keep = (event: DeepReadonly<Event>): void => {
    const kept = frozenCopy<Event>(event, "event");
    // Schemas run faster on objects that are not frozen.
    assertEventFits(this.#game, event);
    if (this.#events.push(kept) <= UNMEASURED_EVENTS) return;
    if (this.#events.length > this.maxEvents) throw new EndlessStepError(counted(this.maxEvents, "event"));
    this.#size += roughSize(event);
    if (this.#size > MAX_STEP_SIZE) throw new EndlessStepError("64 MiB of events");
  };
}

function assertEventFits(game: Game, event: object): void {
  const problem = whyEventDoesNotFit(game, event);
  if (problem) throw new TypeError(`The event ${JSON.stringify(event)} does not fit its schema: ${problem}`);
}

/** What the event schema finds wrong with an event, if anything. */
export function whyEventDoesNotFit(game: Game, event: object): string | undefined {
  const { error } = safeParse(game.schemas.event, event);
  return error && describeProblem(firstProblem(error, event));
}

function refused(code: string, message: string): Refused {
  return { ok: false, refusal: { code, message } };
}
