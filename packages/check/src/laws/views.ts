import { quote, whyNotPlain } from "@turnlog/base";
import type { Game, Tagged, Viewer } from "@turnlog/engine";
import { whyEventDoesNotFit } from "@turnlog/engine/internal";
import { type InspectionContext, nameOf } from "../inspect/context.ts";
import { Violation } from "./laws.ts";

/** The laws about what bots and players are given: views, events as seen, and evaluations. */
export function assertViews({ trial, game, viewers }: InspectionContext): void {
  for (const viewer of viewers) {
    if (game.view) assertSendable(game.view(trial.state, viewer), "view", viewer);
    if (viewer === "all") continue;
    for (const event of trial.steps.at(-1)?.events ?? []) assertSeenEventFits(game, event, viewer);
  }
  for (let seat = 0; game.evaluate && seat < trial.players; seat++) {
    const value = game.evaluate(trial.state, seat);
    if (typeof value === "number" && value >= 0 && value <= 1) continue;
    throw new Violation("evaluate-range", `evaluate gives ${value} for seat ${seat}.`);
  }
}

function assertSendable(value: unknown, name: string, viewer: Viewer): void {
  const reason = whyNotPlain(value, name);
  if (reason) throw new Violation("plain-json", `For ${nameOf(viewer)}, ${reason}.`);
}

function assertSeenEventFits(game: Game, event: Tagged, viewer: Viewer): void {
  const seen = game.viewEvent?.(event, viewer);
  if (seen === undefined || seen === event) return;
  const problem = whyEventDoesNotFit(game, seen);
  if (problem) {
    const gives = `viewEvent gives viewer ${viewer} the event ${quote(seen)}`;
    throw new Violation("event-schema", `${gives}, which does not fit the schema: ${problem}`);
  }
  assertSendable(seen, "event", viewer);
}
