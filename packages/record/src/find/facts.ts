import type { Tagged } from "@turnlog/engine";

/** What an expression is asked about. At step 0 there are only `state` and `step`. */
export interface Facts {
  readonly state: object;
  readonly step: number;
  readonly before?: object;
  readonly command?: Tagged;
  readonly events?: readonly Tagged[];
  readonly player?: number;
}

export type Variable = keyof Facts;

export const VARIABLES: readonly Variable[] = ["state", "before", "command", "events", "player", "step"];
