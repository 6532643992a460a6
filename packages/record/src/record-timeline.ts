import { type Game, type Match, resumeMatch, type Segment, type Step, type Tagged, type Teams } from "@turnlog/engine";
import {
  eachAlone,
  foldInPlace,
  restoreSetup,
  type StoredSetup,
  teamsOf,
  versionAdvice,
} from "@turnlog/engine/internal";
import { RecordError } from "./errors.ts";
import { RecordIndex } from "./record-index.ts";
import { type HashMismatch, type MigratedBase, Replayer } from "./replayer.ts";
import { openSource, type RecordInput, type RecordSource } from "./source.ts";
import type { Timeline } from "./timeline.ts";

export class RecordTimeline implements Timeline {
  readonly game: Game;
  readonly record: RecordIndex;
  readonly #replayer: Replayer;

  constructor(game: Game, source: RecordSource) {
    if (source.header.game !== game.name) {
      source.bytes.close();
      throw new RecordError(source.file, undefined, `this is a record of "${source.header.game}", not "${game.name}".`);
    }
    this.game = game;
    this.#replayer = new Replayer(game, source.header);
    this.record = new RecordIndex(source, this.#replayer);
  }

  get length(): number {
    return this.record.length;
  }

  get teams(): Teams {
    const { game } = this;
    const players = this.record.header.names.length;
    return game.teams ? teamsOf(game, restoreSetup(game, this.setup).setup, players) : eachAlone(players);
  }

  get turnEnds(): readonly number[] {
    return this.#replayer.turnEnds;
  }

  get mismatches(): readonly HashMismatch[] {
    return this.#replayer.mismatches;
  }

  /** The record's bases, with their states lifted to today's rules. */
  get bases(): readonly MigratedBase[] {
    return this.#replayer.bases;
  }

  /** The setup, lifted to today's rules. */
  get setup(): StoredSetup {
    return this.bases[0].migration.setup(this.record.header);
  }

  get warnings(): readonly string[] {
    const drifts = this.mismatches.map(({ step }) => {
      const change = this.bases.find((base) => base.newRules && base.step >= step);
      if (change) {
        return `${this.record.file}: the rules changed after step ${change.step}, so the states before it are not shown as they were.`;
      }
      const { rulesVersion } = this.baseAt(Math.max(0, step - 1));
      const cause =
        rulesVersion === this.game.rulesVersion
          ? "The file was edited, or the game's reduce has changed."
          : versionAdvice(this.game, rulesVersion);
      return `${this.record.file}: by step ${step} the replayed state is not the recorded one. ${cause}`;
    });
    return [...this.record.warnings, ...drifts];
  }

  /** The base in force after a step: the one that the next step follows. */
  baseAt(step: number): MigratedBase {
    const { bases } = this;
    let index = bases.length - 1;
    while (index > 0 && bases[index].step > step) index--;
    return bases[index];
  }

  step(step: number): Step {
    return this.baseAt(step - 1).migration.step(this.record.step(step));
  }

  stateAt(step: number, events?: number): object {
    this.record.assertStep(step, 0);
    if (events !== undefined && step > 0) {
      const state = this.stateAt(step - 1);
      foldInPlace(this.game, state, this.step(step).events.slice(0, events));
      return state;
    }
    return this.#replayer.checkpoints.stateAt(this.game, this, step);
  }

  matchAt(at?: number): Match {
    const last = at ?? this.length;
    this.record.assertStep(last, 0);
    const bases = this.bases.filter((base) => base.step <= last);
    const segments = bases.map(({ step, seed, draws, state }, index): Segment => {
      const length = (bases[index + 1]?.step ?? last) - step;
      return { seed, draws, state, steps: Array.from({ length }, (_, offset) => this.step(step + 1 + offset)) };
    });
    const departures = at === undefined ? this.record.departures : [];
    return resumeMatch(this.game, { ...this.setup, names: this.record.header.names, departures, segments });
  }

  close(): void {
    this.record.close();
  }
}

/** The implementation behind a timeline, for the tools that need its bases and hashes. */
export function asRecordTimeline(timeline: Timeline): RecordTimeline {
  if (timeline instanceof RecordTimeline) return timeline;
  throw new TypeError("Expected a timeline made by openTimeline.");
}

/** Reads a record with its game. Throws a `RecordError` that names the line if it is damaged or cannot be replayed. */
export function openTimeline<State extends object, Command extends Tagged, Event extends Tagged, View extends object>(
  game: Game<State, Command, Event, View>,
  input: RecordInput,
): Timeline<State, Command, Event, View>;
// Events are checked against the game's schema as they are read, which is what makes the typed signature true.
export function openTimeline(game: Game, input: RecordInput): Timeline {
  return new RecordTimeline(game, openSource(input));
}
