import { copy, messageOf } from "@turnlog/base";
import type { Game, Tagged } from "@turnlog/engine";
import {
  assertStateShape,
  type Checkpoint,
  Checkpoints,
  foldInPlace,
  type Migration,
  migrationFrom,
  versionAdvice,
  whyStoredEventDoesNotFit,
} from "@turnlog/engine/internal";
import { BadLine } from "./format/decode.ts";
import type { Base, ClosingLine, RecordHeader, StepLine } from "./format/lines.ts";
import { hashState } from "./format/lines.ts";
import type { LineObserver } from "./record-index.ts";

/** Closer than a match's, since each step after a checkpoint must be parsed again too. */
const CHECKPOINT_INTERVAL = 12;

/** A step after which the folded state is not the one that was recorded. */
export interface HashMismatch {
  readonly step: number;
  readonly recorded: string;
  readonly now: string;
}

/** A base, with its state lifted to today's rules. */
export interface MigratedBase extends Base {
  readonly migration: Migration;
}

/** Folds a record's events while it is first read, and notes all that a timeline needs later. */
export class Replayer implements LineObserver {
  readonly checkpoints = new Checkpoints<Checkpoint>(CHECKPOINT_INTERVAL);
  readonly bases: MigratedBase[] = [];
  /** The first of each segment: those after it follow from it. */
  readonly mismatches: HashMismatch[] = [];
  readonly turnEnds: number[] = [];
  readonly #game: Game;
  readonly #header: RecordHeader;
  #base!: MigratedBase;
  #state: object = {};
  #checksHashes = false;
  #lastPlayer: number | undefined;

  constructor(game: Game, header: RecordHeader) {
    this.#game = game;
    this.#header = header;
  }

  base(base: Base): void {
    const migration = migrationFrom(this.#game, base.rulesVersion);
    if (this.#checksHashes && migration.keepsHashes) this.#compare(base.step, hashState(base.state));
    try {
      this.#base = { ...base, migration, state: migration.state(base.state) };
      if (base.step === 0 && base.rulesVersion !== this.#game.rulesVersion) {
        assertStateShape(this.#game, migration.setup(this.#header), this.#base);
      }
    } catch (error) {
      throw this.#unreadable(base, `the state cannot be read: ${messageOf(error)}`);
    }
    this.bases.push(this.#base);
    this.#state = copy(this.#base.state);
    this.#checksHashes = migration.keepsHashes;
    this.checkpoints.addBase(this.#base);
  }

  step(line: StepLine): void {
    let events: readonly Tagged[];
    try {
      events = this.#base.migration.events(line.events);
      for (const event of events) this.#assertFits(event);
      this.#noteTurn(line, events);
      foldInPlace(this.#game, this.#state, events);
    } catch (error) {
      throw this.#unreadable(this.#base, `step ${line.step} cannot be replayed: ${messageOf(error)}`);
    }
    if (this.checkpoints.isDue(line.step))
      this.checkpoints.add({ step: line.step, state: this.checkpoints.snapshotOf(this.#state) });
    this.#compare(line.step, line.hash);
  }

  closing(line: ClosingLine): void {
    this.#compare(line.steps, line.hash);
  }

  #assertFits(event: Tagged): void {
    const problem = whyStoredEventDoesNotFit(this.#game, event);
    if (problem) throw new Error(`its event "${event.type}" does not fit: ${problem}`);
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
