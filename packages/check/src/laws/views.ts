import { createRandom, type Game, simulateFrom, type Tagged, type Viewer } from "turnlog";
import { canonicalJson, copy, lensOf, quote, whyEventDoesNotFit } from "#engine";
import type { Trial } from "../trial.ts";
import { firstDifference } from "./difference.ts";
import { Violation } from "./laws.ts";
import { assertLearnable } from "./learning.ts";

/** `imagine` is given one of this many streams, so that a replay can try each. */
export const DEALS = 16;

/** The laws about what bots and players are given: views, events as seen, imagined states and evaluations. */
export function assertViews(trial: Trial, deal: number): void {
  const { game, state, players } = trial;
  trial.stage = "sight";
  const seats = Array.from({ length: players }, (_, seat) => seat);
  for (const viewer of [...seats, "public" as const]) {
    game.view?.(state, viewer);
    for (const event of trial.steps.at(-1)?.events ?? []) assertSeenEventFits(game, event, viewer);
  }
  for (const seat of trial.active) assertImagined(trial, seat, deal);
  for (const seat of game.evaluate ? seats : []) {
    const value = game.evaluate?.(state, seat);
    if (typeof value === "number" && value >= 0 && value <= 1) continue;
    throw new Violation("evaluate-range", `evaluate gives ${value} for seat ${seat}.`);
  }
  trial.assertUntouched("state-from-events", "view, imagine or evaluate");
  assertLearnable(trial, deal);
}

function assertSeenEventFits(game: Game, event: Tagged, viewer: Viewer): void {
  const seen = game.viewEvent?.(event, viewer);
  const problem = seen && whyEventDoesNotFit(game, seen);
  if (!problem) return;
  const message = `viewEvent gives viewer ${viewer} the event ${quote(seen)}, which does not fit the schema: ${problem}`;
  throw new Violation("event-schema", message);
}

function assertImagined(trial: Trial, seat: number, deal: number): void {
  const { game } = trial;
  if (!game.imagine) return;
  const lens = lensOf(game, seat);
  const view = lens.state(trial.state);
  const random = createRandom(`deal ${deal}`);
  const imagined = simulateFrom(game, game.imagine(copy<object>(view), seat, random), random);
  const difference = firstDifference(view, lens.state(imagined.state), ["view"]);
  if (difference) {
    const { path, left, right } = difference;
    throw new Violation("imagine", `For seat ${seat}, ${path} is ${left}, but ${right} in the imagined state.`);
  }
  const [real, imaginary] = [trial.legal(seat), imagined.legal(seat)].map((list) => new Set(list.map(canonicalJson)));
  const odd = [...real, ...imaginary].find((command) => real.has(command) !== imaginary.has(command));
  if (odd === undefined) return;
  const where = real.has(odd) ? "in the match, but not in the imagined state" : "in the imagined state only";
  throw new Violation("imagine", `${odd} is legal for seat ${seat} ${where}.`);
}
