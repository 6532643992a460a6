import type { Game, Random, Viewer } from "@turnlog/engine";
import type { Violation } from "../laws/laws.ts";
import type { Probe } from "../script.ts";
import type { SecretTally } from "../secrecy/tally.ts";
import type { Trial } from "../trial.ts";
import type { PastStates } from "./past-states.ts";

/** A match at one moment, as an inspection gets it. An inspection throws a `Violation` at a fault that ends it. */
export interface InspectionContext {
  readonly trial: Trial;
  readonly game: Game;
  /** Whose eyes to look through. */
  readonly viewers: readonly Viewer[];
  /** For all of the inspection's own choices, so that it can be repeated. */
  readonly random: Random;
  readonly past: PastStates;
  readonly probes: readonly Probe[];
  readonly secrets: SecretTally;
  /** Whether the story of a leak is to be told, so that it is worth narrowing down to its cause. */
  readonly explains: boolean;
  /** Notes a fault, and lets the inspection go on. */
  flag(violation: Violation): void;
}

/** The seats among some viewers. */
export function seatsAmong(viewers: readonly Viewer[]): number[] {
  return viewers.filter((viewer) => typeof viewer === "number");
}

/** A viewer as the subject or object of a sentence. */
export function nameOf(viewer: Viewer): string {
  if (viewer === "all") return 'the viewer "all"';
  return viewer === "public" ? "a spectator" : `seat ${viewer}`;
}
