import type { Departure, Step } from "@turnlog/engine";
import type { Base, Ending, RecordHeader } from "./format/lines.ts";

/** A record as it is stored, checked for damage. It needs no game, and so has no states but those written in it. */
export interface MatchRecord {
  readonly file: string;
  readonly header: RecordHeader;
  /** The number of steps. */
  readonly length: number;
  /** The header's base, then one for each fork with a new seed or under other rules. */
  readonly bases: readonly Base[];
  /** The seats that left a match which went on, in order. One whose leaving was a forfeit is in `ending`. */
  readonly departures: readonly Departure[];
  /** `undefined` if the record was cut off, or is still being written. */
  readonly ending: Ending | undefined;
  /** What a reader should be told, such as that the record was cut off. */
  readonly warnings: readonly string[];
  /** A step, from 1 to `length`, exactly as it was stored. */
  step(step: number): Step;
  /** Lets go of the file. One over 16 MiB is read from the disk as it is needed, so read no more after this. */
  close(): void;
}
