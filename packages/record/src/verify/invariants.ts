import { formatPath } from "@turnlog/base";
import type { Game, Invariant, Tagged, Transition } from "@turnlog/engine";
import { type Finding, thrownFinding } from "./difference.ts";

/** Holds a record's states and steps to today's invariants. */
export class InvariantWatch {
  readonly #ofStates: [string, Invariant<object>][];
  readonly #ofSteps: [string, Invariant<Transition<object, Tagged, Tagged>>][];
  readonly #broken = new Set<string>();

  constructor(game: Game) {
    this.#ofStates = Object.entries(game.invariants ?? {});
    this.#ofSteps = Object.entries(game.stepInvariants ?? {});
  }

  /** The invariants that this state breaks and the last did not: one that stays broken is reported once. */
  seeState(state: object): Finding[] {
    return this.#ofStates.flatMap(([name, holds]) => {
      const findings = test("invariants", name, holds, state);
      const wasBroken = this.#broken.delete(name);
      if (findings.length > 0) this.#broken.add(name);
      return wasBroken ? [] : findings;
    });
  }

  seeStep(transition: Transition<object, Tagged, Tagged>): Finding[] {
    return this.#ofSteps.flatMap(([name, holds]) => test("stepInvariants", name, holds, transition));
  }
}

function test<Subject>(member: string, name: string, holds: Invariant<Subject>, subject: Subject): Finding[] {
  try {
    if (holds(subject)) return [];
  } catch (error) {
    return [thrownFinding(formatPath([member, name]), `in the invariant "${name}"`, null, error)];
  }
  const message = `The invariant "${name}" is broken.`;
  return [{ kind: "invariant", path: formatPath([member, name]), recorded: null, now: false, message }];
}
