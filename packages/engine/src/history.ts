import type { DeepReadonly } from "@turnlog/base";
import type { Departure, Step, Tagged } from "./rules.ts";

/** A run of steps on one random stream. A match has one segment until it is forked with a new seed. */
export interface Segment<State = object, Command = Tagged, Event = Tagged> {
  /** The seed of its stream. */
  readonly seed: string;
  /** The stream's position where the segment begins. */
  readonly draws: number;
  /** The state where the segment begins. */
  readonly state: DeepReadonly<State>;
  readonly steps: readonly Step<Command, Event>[];
}

/** All there is to a match, as plain JSON. It holds the seed and every secret, so it is not for players. */
export interface History<State = object, Command = Tagged, Event = Tagged> {
  /** The game's name. A history without one is taken to be of the game that resumes it. */
  readonly game?: string;
  /** The version of the rules that stored it. A history without one is taken to be in today's shapes. */
  readonly rulesVersion?: number;
  /** As the rules got it, after its schema's defaults and transforms. */
  readonly setup: unknown;
  /** The setup as it was given. It is here only if giving `setup` again would mean something else. */
  readonly setupInput?: unknown;
  /** Who plays each seat. */
  readonly names: readonly string[];
  /** The seats that have left, if any have. */
  readonly departures?: readonly Departure[];
  /** The steps, in order: one segment, and another for each fork with a new seed. */
  readonly segments: readonly Segment<State, Command, Event>[];
}
