import type { Tagged } from "@turnlog/engine";

/** What an expression is asked about. At step 0 there are only `state` and `step`. */
export interface Facts {
  readonly state: object;
  readonly step: number;
  readonly before?: object;
  readonly command?: Tagged;
  readonly events?: readonly Tagged[];
  /** One event, for an expression that is asked about each. */
  readonly event?: Tagged;
  readonly player?: number;
}

export type Variable = keyof Facts;

/** What a condition on a step can read. */
export const VARIABLES: readonly Variable[] = ["state", "before", "command", "events", "player", "step"];

export const ALL_VARIABLES: readonly Variable[] = [...VARIABLES, "event"];
