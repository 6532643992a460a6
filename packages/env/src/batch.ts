import { InputError } from "@turnlog/base";
import type { Outcome } from "@turnlog/engine";
import type { Settings } from "./options.ts";
import type { Spaces } from "./spaces.ts";

const MAX_BATCH_BYTES = 256 * 2 ** 20;

/** An episode that a step has ended. */
export interface EpisodeEnd {
  /** The index of its environment. */
  readonly env: number;
  /** `null` if it was truncated, or if the other seats would have played on after an illegal action. */
  readonly outcome: Outcome | null;
  /** Whether it was lost by an illegal action. */
  readonly illegal: boolean;
}

/**
 * What all the environments show after a step. The next call writes over its arrays. A row is an environment, as its
 * seat to act sees it; with `everySeat`, row `env * players + seat` is as that seat sees it.
 */
export interface Batch {
  /** For each row, `observationSize` numbers. */
  readonly observations: Float32Array;
  /** For each row, 1 for each action that is allowed. All are 0 for a seat that cannot act. */
  readonly masks: Uint8Array;
  /** For each environment, the learner's seat that is to act. */
  readonly seats: Int32Array;
  /** For each environment, what the step and the opponents' answers earned each seat. */
  readonly rewards: Float64Array;
  /** For each environment, 1 if the rules or an illegal action ended its episode. */
  readonly terminated: Uint8Array;
  /** For each environment, 1 if a limit on steps did. */
  readonly truncated: Uint8Array;
  /** The episodes that ended, by environment. */
  readonly ended: readonly EpisodeEnd[];
  /** The last rows of those episodes, in the same order. Without `everySeat`, of the seat that acted last. */
  readonly finalObservations: Float32Array;
}

/** A batch with room for every episode to end at once. */
export function emptyBatch({ players, observationSize, actions }: Spaces, { envs, everySeat }: Settings): Batch {
  const rows = everySeat ? envs * players : envs;
  if (rows * (2 * Float32Array.BYTES_PER_ELEMENT * observationSize + actions.count) > MAX_BATCH_BYTES) {
    const sizes = `${rows} observations of ${observationSize} numbers and masks of ${actions.count}`;
    throw new InputError(`A batch of ${sizes} would be over 256 MiB. Take fewer environments.`);
  }
  return {
    observations: new Float32Array(rows * observationSize),
    masks: new Uint8Array(rows * actions.count),
    seats: new Int32Array(envs),
    rewards: new Float64Array(envs * players),
    terminated: new Uint8Array(envs),
    truncated: new Uint8Array(envs),
    ended: [],
    finalObservations: new Float32Array(rows * observationSize),
  };
}
