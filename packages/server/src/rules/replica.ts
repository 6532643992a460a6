import { applyPatch, InputError, inMebibytes, patchBetween, sameJson } from "@turnlog/base";
import { DEFAULT_MAX_STEPS } from "@turnlog/bots/internal";
import type { Game, Leaving, Match, Refusal, Step, Tagged, Viewer } from "@turnlog/engine";
import { commandsFor, guardMatch, hasLeft, migrationFrom, versionAdvice } from "@turnlog/engine/internal";
import { type Ending, openTimeline, type Timeline, UnrecordableError, verify } from "@turnlog/record";
import { asRecordTimeline, encodeClosing, encodeDeparture, encodeRebase, encodeStep } from "@turnlog/record/internal";
import { type Revision, Revisions, revisionOfStep, Table, type TableKeeper } from "@turnlog/table";
import { MAX_RECORD_LENGTH } from "../limits.ts";
import { type Change, editLines, type Status, type Terms } from "../matches/commit.ts";
import { type Catalogue, CHARACTERS_PER_MS } from "./catalogue.ts";

/** Far longer than deciding a step again takes. */
const VERIFYING_MS = 20;

/** A worker's copy of a match, at its table. What is done to it is gathered into a change, for the server to commit. */
export class Replica implements TableKeeper {
  readonly log: Change[] = [];
  readonly revisions = new Revisions();
  readonly table: Table;
  /** For each viewer, its latest views, from which patches are made. */
  readonly sentViews = new Map<Viewer, { revision: number; view: object }[]>();
  /** The seats for which `random` stands in, in place of the game's own bot. */
  failedStandIns: readonly number[] = [];
  match!: Match;
  ending: Ending | undefined;
  readonly #game: Game;
  readonly #lines: string[] = [];
  #length = 0;
  /** The state after the last change of the log. A match from an earlier release has none. */
  #state: object | undefined;
  /** How many lines the record had after the last change, and how many of those still stand. */
  #committed: number;
  #kept: number;
  /** What the next change will say besides its lines. */
  #newRevisions: readonly Revision[] = [];
  #acted: number | undefined;
  /** Whether there is a change to give out. A rebase that only reading called for waits for the next one. */
  #isChanged = false;
  /** The step after which the match's last stored state stands. The steps before it may not lead there. */
  #baseStep = 0;

  constructor(
    readonly terms: Terms,
    log: readonly Change[],
    private readonly catalogue: Catalogue,
    /** Whether other rules than these may have decided its last steps. */
    isThorough: boolean,
  ) {
    const game = catalogue.games.get(terms.game);
    if (!game) throw new InputError(`the server was started without its game, "${terms.game}".`);
    this.#game = game;
    for (const change of log) {
      this.log.push(change);
      editLines(this.#lines, change);
      for (const revision of change.revisions) this.revisions.add(revision);
      this.#state = applyPatch(this.#state, change.patch);
    }
    this.#committed = this.#kept = this.#lines.length;
    this.#reconcile(this.#state, isThorough);
    const specs = this.match.names.map((_, seat) => terms.bots?.[seat]);
    this.table = new Table(this, {
      isStepped: true,
      seats: specs.map((spec, seat) => (spec ? catalogue.seat(game, spec, seat) : undefined)),
      botNamed: (name, seat) => catalogue.seat(game, this.failedStandIns.includes(seat) ? "random" : name, seat),
      deadlineMs: catalogue.botDeadlineMs,
    });
  }

  /** The lines of its record so far. */
  get lines(): readonly string[] {
    return this.#lines;
  }

  /** Whether today's rules are known to have led to the state after a step. */
  isCurrentAt(step: number): boolean {
    return step >= this.#baseStep;
  }

  /** The text of its record, closed as stopped if the match is not over. */
  get record(): string {
    return this.#lines.join("") + (this.ending ? "" : encodeClosing(this.match));
  }

  timeline(): Timeline {
    this.allowReading();
    return this.#open([this.record]);
  }

  /** Takes a change that was made elsewhere by playing its step, so that bots keep their memory. Says whether it could. */
  follow(change: Change): boolean {
    const [first = ""] = change.lines;
    if (change.keep !== undefined || this.#lines.length > this.#kept || !first.startsWith('{"step":')) return false;
    const { player, command, input, note }: Step = JSON.parse(first);
    try {
      if (this.ending || this.play(player, input ?? command, note)) return false;
      const own = this.takeChange();
      this.log.pop();
      if (!sameJson(own, change)) return false;
    } catch {
      // It was decided by other rules than these.
      return false;
    }
    this.log.push(change);
    return true;
  }

  /** Has the next change say what today's rules make of the match, if that is anything new. */
  adopt(): void {
    const isSame = this.#lines.length === this.#kept && sameJson(this.#status(), this.log.at(-1)?.status);
    this.#isChanged = !this.ending && (!isSame || !this.#state);
  }

  play(player: number, command: Tagged, note?: unknown): Refusal | undefined {
    const result = this.#recording(() => this.match.play(player, command, { note }));
    return result.ok ? undefined : result.refusal;
  }

  leave(leaving: Leaving): void {
    this.#recording(() => this.match.leave(leaving));
  }

  end(ending: Ending): void {
    if (ending.end === "stopped") return;
    this.#append(encodeClosing(this.match, ending));
    this.ending = ending;
    if (ending.end === "forfeit") this.#revise({ type: "other" });
  }

  undo(): void {
    const step = this.match.stepCount;
    // A line that came from a record on disk may be spelt in any way.
    const count = this.#lines.findLastIndex((line) => JSON.parse(line).step === step);
    for (const line of this.#lines.splice(count)) this.#length -= line.length;
    this.#kept = Math.min(this.#kept, count);
    this.ending = undefined;
    if (step > this.#baseStep) this.match.undo();
    else this.#reconcile(this.storedStateAt(step - 1), true);
    this.#revise(this.revisions.undoing());
  }

  run<T>(_job: string, work: () => T): T {
    this.catalogue.watchdog.allow(0);
    return work();
  }

  /** The state that the match really had after a step, if that is known. */
  storedStateAt(step: number): object | undefined {
    const last = this.log.findLastIndex(({ status }) => status.step === step);
    return this.log
      .slice(0, last + 1)
      .reduce<object | undefined>((state, { patch }) => applyPatch(state, patch), undefined);
  }

  /** Gives the present job time to go through the whole of the match. */
  allowReading(): void {
    this.catalogue.watchdog.allow(this.#length / CHARACTERS_PER_MS + this.#lines.length);
  }

  /** All that has been done since the last change, if anything has. */
  takeChange(): Change | undefined {
    if (!this.#isChanged) return undefined;
    const { outcome, state } = this.match;
    if (outcome && !this.ending) this.end({ end: "finished", outcome });
    const change = {
      keep: this.#kept < this.#committed ? this.#kept : undefined,
      lines: this.#lines.slice(this.#kept),
      patch: patchBetween(this.#state, state),
      revisions: this.#newRevisions,
      acted: this.#acted,
      status: this.#status(),
    };
    this.#committed = this.#kept = this.#lines.length;
    [this.#newRevisions, this.#acted] = [[], undefined];
    this.#isChanged = false;
    this.#state = state;
    this.log.push(change);
    return change;
  }

  #status(): Status {
    return statusOf(this.match, this.terms, this.ending);
  }

  /** Writes the step or the departure that `work` makes. A step that no record could hold is not played. */
  #recording<T>(work: () => T): T {
    const { match } = this;
    const { draws, state, stepCount, departures } = match;
    const unguard = guardMatch(match, { step: (step) => this.#append(encodeStep(step, draws, () => match.state)) });
    try {
      const result = work();
      for (const departure of match.departures.slice(departures.length)) this.#append(encodeDeparture(departure));
      if (match.stepCount > stepCount) {
        const { step, player, command } = match.step(match.stepCount);
        if (!match.game.anytime?.includes(command.type)) this.#acted = player;
        this.#revise(revisionOfStep(match, step, state));
      } else if (match.departures.length > departures.length) this.#revise({ type: "other" });
      return result;
    } finally {
      unguard();
    }
  }

  #revise(revision: Revision): void {
    this.revisions.add(revision);
    this.#newRevisions = this.#newRevisions.concat(revision);
    this.#isChanged = true;
    this.table.pause();
  }

  #append(line: string): void {
    if (this.#length + line.length > MAX_RECORD_LENGTH) {
      throw new UnrecordableError("the match", `a served record may have ${inMebibytes(MAX_RECORD_LENGTH)}.`);
    }
    this.#length += line.length;
    this.#lines.push(line);
  }

  /**
   * Reads the lines under today's rules, and has the match stand at the `stored` state. If the rules would not have led
   * there, the record gets a rebase that says so. To be `thorough` is also to decide every step again.
   */
  #reconcile(stored: object | undefined, isThorough: boolean): void {
    const game = this.#game;
    this.#length = this.#lines.reduce((length, line) => length + line.length, 0);
    this.allowReading();
    const timeline = asRecordTimeline(this.#open(this.#lines));
    const { length: step, record, mismatches } = timeline;
    const base = timeline.baseAt(step);
    if (base.rulesVersion > game.rulesVersion) throw new InputError(versionAdvice(game, base.rulesVersion));
    if (!stored && mismatches.some((mismatch) => mismatch.step > base.step))
      throw new InputError(timeline.warnings.at(-1));
    const folded = timeline.stateAt(step);
    const state = stored ? migrationFrom(game, base.rulesVersion).state(stored) : folded;
    if (isThorough) this.catalogue.watchdog.allow(this.#length / CHARACTERS_PER_MS + step * VERIFYING_MS);
    // A broken invariant is a fault for `verify` to report, and no sign that the rules have changed.
    const isDecidedOtherwise = (): boolean => verify(timeline).differences.some(({ kind }) => kind !== "invariant");
    const hasNewRules =
      base.rulesVersion !== game.rulesVersion || !sameJson(state, folded) || (isThorough && isDecidedOtherwise());
    this.ending = record.ending;
    this.#baseStep = hasNewRules ? step : base.step;
    this.match = timeline.matchAt();
    if (!hasNewRules) return;
    const { seed, draws } = this.match;
    const rebase = encodeRebase({ step, rulesVersion: game.rulesVersion, newRules: true, seed, draws, state });
    this.allowReading();
    // A match that is over keeps its record as it is, and is only shown as it ended.
    this.match = this.#open([...this.#lines.slice(0, this.ending ? -1 : undefined), rebase]).matchAt();
    if (!this.ending) this.#append(rebase);
  }

  #open(lines: readonly string[]): Timeline {
    return openTimeline(this.#game, { file: "its record", content: lines.join("") });
  }
}

export function statusOf(match: Match, { bots, timeLimit }: Terms, ending: Ending | undefined): Status {
  const { game, stepCount: step, active, teams } = match;
  if (ending) return { step, active: [], ending, teams };
  const isBot = (seat: number): boolean => Boolean(bots?.[seat]) || hasLeft(match, seat);
  // A seat that is active with nothing to send waits for another, and cannot be late.
  const due = timeLimit && active.filter((seat) => !isBot(seat) && commandsFor(game, match, seat).length > 0);
  // With nobody to wait for, a game that has no end would go on for ever.
  const isEndless = step >= DEFAULT_MAX_STEPS && match.names.every((_, seat) => isBot(seat));
  return { step, active, due, isBotDue: active.some(isBot) && !isEndless };
}
