import type { Game, Tagged } from "turnlog";
import { copy, describeProblem, firstProblem, foldInPlace, messageOf, parseSetup, Stream } from "#engine";
import { Checkpoints } from "./checkpoints.ts";
import { BadLine } from "./format/decode.ts";
import { hashState } from "./format/hash.ts";
import type { Base, ClosingLine, RecordHeader, StepLine } from "./format/lines.ts";
import type { LineObserver } from "./record-index.ts";
import { type Lift, liftFrom, versionAdvice } from "./upgrade.ts";

/** A step after which the folded state is not the one that was recorded. */
export interface HashMismatch {
  readonly step: number;
  readonly recorded: string;
  readonly now: string;
}

/** A base, with its state lifted to today's rules. */
export interface LiftedBase extends Base {
  readonly lift: Lift;
}

/** Folds a record's events while it is first read, and notes all that a timeline needs later. */
export class Replayer implements LineObserver {
  readonly checkpoints = new Checkpoints();
  readonly bases: LiftedBase[] = [];
  /** The first of each segment: those after it follow from it. */
  readonly mismatches: HashMismatch[] = [];
  readonly turnEnds: number[] = [];
  readonly #game: Game;
  readonly #header: RecordHeader;
  #base!: LiftedBase;
  #state: object = {};
  #checksHashes = false;
  #lastPlayer: number | undefined;

  constructor(game: Game, header: RecordHeader) {
    this.#game = game;
    this.#header = header;
  }

  base(base: Base): void {
    const lift = liftFrom(this.#game, base.rulesVersion);
    if (this.#checksHashes && lift.keepsHashes) this.#compare(base.step, hashState(base.state));
    try {
      this.#base = { ...base, lift, state: lift.state(base.state) };
      if (base.rulesVersion !== this.#game.rulesVersion) this.#assertShape(this.#base);
    } catch (error) {
      throw this.#unreadable(base, `the state cannot be read: ${messageOf(error)}`);
    }
    this.bases.push(this.#base);
    this.#state = copy(this.#base.state);
    this.#checksHashes = lift.keepsHashes;
    this.checkpoints.offer(base.step, this.#state);
  }

  step(line: StepLine): void {
    let events: readonly Tagged[];
    try {
      events = this.#base.lift.events(line.events);
      for (const event of events) this.#assertFits(event);
      this.#noteTurn(line, events);
      foldInPlace(this.#game, this.#state, events);
    } catch (error) {
      throw this.#unreadable(this.#base, `step ${line.step} cannot be replayed: ${messageOf(error)}`);
    }
    this.checkpoints.offer(line.step, this.#state);
    this.#compare(line.step, line.hash);
  }

  closing(line: ClosingLine): void {
    this.#compare(line.steps, line.hash);
  }

  #assertFits(event: Tagged): void {
    const { error } = this.#game.schemas.event.safeParse(event);
    if (error)
      throw new Error(`its event "${event.type}" does not fit: ${describeProblem(firstProblem(error, event))}`);
  }

  // A state has no schema, but one that lacks a field of today's first state is surely of another shape.
  #assertShape({ step, state }: LiftedBase): void {
    if (step > 0) return;
    const missing = Object.entries(this.#startToday()).find(([key, value]) => value !== undefined && !(key in state));
    if (missing) throw new Error(`it has no field "${missing[0]}"`);
  }

  #startToday(): object {
    try {
      const setup = parseSetup(this.#game, this.#base.lift.setup(this.#header.setup));
      return this.#game.start(setup, new Stream(this.#header.seed));
    } catch {
      // A setup that is no longer allowed still replays; `verify` reports it.
      return {};
    }
  }

  #noteTurn({ step, player }: StepLine, events: readonly Tagged[]): void {
    const game = this.#game;
    if (game.endsTurn) {
      if (events.some((event) => game.endsTurn?.(event))) this.turnEnds.push(step);
    } else if (step > 1 && player !== this.#lastPlayer) this.turnEnds.push(step - 1);
    this.#lastPlayer = player;
  }

  #compare(step: number, recorded: string | undefined): void {
    if (recorded === undefined || !this.#checksHashes) return;
    const now = hashState(this.#state);
    if (now === recorded) return;
    this.mismatches.push({ step, recorded, now });
    this.#checksHashes = false;
  }

  #unreadable(base: Base, fault: string): BadLine {
    return new BadLine(
      `${fault.replace(/[.?]?$/, (mark) => mark || ".")} ${versionAdvice(this.#game, base.rulesVersion)}`,
    );
  }
}
