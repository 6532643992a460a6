import type { Game, Match, Step, Tagged, Teams } from "@turnlog/engine";
import type { MatchRecord } from "./match-record.ts";

/** A record read with its game: the state at any step, at the same cost wherever that is. It runs no rule but `reduce`. */
export interface Timeline<
  State extends object = object,
  Command extends Tagged = Tagged,
  Event extends Tagged = Tagged,
  View extends object = object,
> {
  readonly game: Game<State, Command, Event, View>;
  /** What is stored, before any upgrade. */
  readonly record: MatchRecord;
  /** The sides, as lists of seats. */
  readonly teams: Teams;
  /** The number of steps. */
  readonly length: number;
  /** The steps that close a turn, in order. */
  readonly turnEnds: readonly number[];
  /** What a reader should be told: that the record was cut off, or that its hashes do not hold. */
  readonly warnings: readonly string[];
  /** A step, from 1 to `length`, lifted to today's rules. */
  step(step: number): Step<Command, Event>;
  /** A fresh copy of the state after a step, from 0 to `length`; or, given `events`, after only so many of its events. */
  stateAt(step: number, events?: number): State;
  /**
   * The match, to go on under today's rules with the same dice. Given a step, it is a fork from there, which no seat
   * has left.
   */
  matchAt(step?: number): Match<State, Command, Event, View>;
  /** Closes the record. */
  close(): void;
}
