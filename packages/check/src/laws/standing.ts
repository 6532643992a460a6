import { counted, isPlain, quote } from "@turnlog/base";
import type { Game, Outcome, Simulation, Tagged, Transition } from "@turnlog/engine";
import { isSeat } from "@turnlog/engine/internal";
import { Violation } from "./laws.ts";

export function assertInvariants({ invariants }: Game, state: object): void {
  for (const name in invariants) {
    if (invariants[name](state)) continue;
    throw new Violation(`invariant: ${name}`, `"${name}" is not true of the state.${whyNot(invariants[name], state)}`);
  }
}

export function assertStepInvariants({ stepInvariants }: Game, step: Transition<object, Tagged, Tagged>): void {
  for (const name in stepInvariants) {
    if (stepInvariants[name](step)) continue;
    const why = whyNot(stepInvariants[name], step);
    throw new Violation(`step-invariant: ${name}`, `"${name}" is not true of the step.${why}`);
  }
}

/** The invariants that the kit derives can say what breaks them, on a line of its own. */
function whyNot(invariant: object, subject: object): string {
  return "why" in invariant && typeof invariant.why === "function" ? `\n${invariant.why(subject)}` : "";
}

/** A finished match has a valid outcome, and an unfinished one has active seats that exist. */
export function assertStanding({ active, outcome }: Simulation, players: number): void {
  if (outcome) {
    const fault = faultOf(outcome, players);
    if (fault) throw new Violation("valid-outcome", `The outcome is ${quote(outcome)}, but ${fault}.`);
  } else if (!Array.isArray(active) || active.length === 0) {
    throw new Violation("can-act", `There is no outcome yet, but active gives ${quote(active)}.`);
  } else if (!active.every((seat) => isSeat(seat, players))) {
    throw new Violation("can-act", `active gives ${quote(active)}, but the match has ${counted(players, "seat")}.`);
  }
}

/** The violation of a match whose active seats have nothing to send. */
export function stuck(game: Game, active: readonly number[]): Violation {
  const unlisted = game.unlisted?.length ? " It must give an example even of an unlisted type." : "";
  const hint = game.offers ? " Give it a way to pass, or end its turn or the match first." : unlisted;
  const doubt = game.hinted?.length ? " If a command is possible here, list it or give its fields a schema." : "";
  return new Violation(
    "can-act",
    `There is no outcome yet, but legal lists nothing for seat ${active.join(" or ")}.${hint}${doubt}`,
  );
}

function faultOf(outcome: Outcome, players: number): string | undefined {
  const { winners, scores } = outcome;
  const seats = counted(players, "seat");
  if (!Array.isArray(winners)) return "it has no list of winners";
  if (!winners.every((winner) => isSeat(winner, players))) return `a winner is not one of the ${seats}`;
  if (new Set(winners).size < winners.length) return "a seat wins twice";
  if (scores !== undefined) {
    if (!Array.isArray(scores) || scores.length !== players) return `it needs one score for each of the ${seats}`;
    if (!scores.every(Number.isFinite)) return "a score is not a finite number";
  }
  if (!isPlain(outcome)) return "it is not plain JSON";
}
