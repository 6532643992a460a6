import { counted, isContainer, isPlain, quote, unlessItThrows } from "@turnlog/base";
import type { Game, Outcome, Simulation, Tagged, Transition } from "@turnlog/engine";
import { isSeat } from "@turnlog/engine/internal";
import { isKitState, openQuestion } from "@turnlog/kit/internal";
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
export function assertStanding({ state, active, outcome }: Simulation, players: number): void {
  if (outcome) {
    const fault = faultOf(outcome, players);
    if (fault) throw new Violation("valid-outcome", `The outcome is ${quote(outcome)}, but ${fault}.`);
  } else if (!Array.isArray(active) || active.length === 0) {
    throw new Violation("can-act", `There is no outcome yet, but active gives ${quote(active)}.`, {
      subject: `active ${phaseOf(state)}`,
    });
  } else if (!active.every((seat) => isSeat(seat, players))) {
    throw new Violation("can-act", `active gives ${quote(active)}, but the match has ${counted(players, "seat")}.`);
  }
}

/** The violation of a match whose active seats have nothing to send. */
export function stuck(game: Game, { state, active }: Pick<Simulation, "state" | "active">): Violation {
  const unlisted = game.unlisted?.length ? " It must give an example even of an unlisted type." : "";
  const hint = game.offers ? " Give it a way to pass, or end its turn or the match first." : unlisted;
  const doubt = game.hinted?.length ? " If a command is possible here, list it or give its fields a schema." : "";
  const message = `There is no outcome yet, but legal lists nothing for seat ${active.join(" or ")}.${hint}${doubt}`;
  const reading = (): string => fieldsRead(state, (watched) => game.legal(watched, active[0]));
  return new Violation("can-act", message, { subject: `legal ${phaseOf(state) || reading()}` });
}

// Two soft locks are different faults if they come in different phases. In a game without phases, they are if `legal`
// reads different fields on its way to an empty list.

/** The kit's open question, or else the texts in fields named `phase` or `stage`, at the top of the state or just under it. */
function phaseOf(state: object): string {
  const question = isKitState(state) ? openQuestion(state) : undefined;
  if (question) return `question ${question.name}`;
  const holders = [state, ...Object.values(state)].filter(isContainer);
  return holders.flatMap(({ phase, stage }) => [phase, stage].filter((name) => typeof name === "string")).join();
}

function fieldsRead(state: object, rule: (state: object) => unknown): string {
  const fields = new Set<string>();
  const get = (target: object, field: PropertyKey): unknown => {
    fields.add(String(field));
    return Reflect.get(target, field);
  };
  unlessItThrows(() => rule(new Proxy(state, { get })));
  return [...fields].sort().join();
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
