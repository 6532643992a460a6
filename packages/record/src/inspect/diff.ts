import { type Change, changesByItem, InputError, sameJson } from "@turnlog/base";
import type { Step } from "@turnlog/engine";
import type { Timeline } from "../timeline.ts";

/** How two records of one game differ. */
export interface RecordDiff {
  /**
   * The first step whose seat, command or events differ, or that only one record has.
   * It is 0 if they start from different states, and `undefined` if they never part.
   */
  readonly firstDifferentStep: number | undefined;
  /** How the final states differ: `before` is the first record's value, and `after` the second's. */
  readonly changes: readonly Change[];
}

/** Compares what happened in two records. Names, seeds and the way that they were closed do not count. */
export function diffRecords(a: Timeline, b: Timeline): RecordDiff {
  if (a.game.name !== b.game.name) {
    throw new InputError(
      `Cannot compare two games: ${a.record.file} is of ${a.game.name}, and ${b.record.file} of ${b.game.name}.`,
    );
  }
  return {
    firstDifferentStep: firstDifferentStep(a, b),
    changes: changesByItem(a.stateAt(a.length), b.stateAt(b.length)),
  };
}

function firstDifferentStep(a: Timeline, b: Timeline): number | undefined {
  if (!sameJson(a.stateAt(0), b.stateAt(0))) return 0;
  const shared = Math.min(a.length, b.length);
  for (let step = 1; step <= shared; step++) if (!sameStep(a.step(step), b.step(step))) return step;
  return a.length === b.length ? undefined : shared + 1;
}

function sameStep(a: Step, b: Step): boolean {
  return a.player === b.player && sameJson(a.command, b.command) && sameJson(a.events, b.events);
}
