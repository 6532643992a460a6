import { createRandom, type Viewer } from "@turnlog/engine";
import type { Law, Violation } from "../laws/laws.ts";
import type { RunFinding, Sighting } from "../script.ts";
import { emptySecretTally } from "../secrecy/tally.ts";
import type { Trial } from "../trial.ts";
import { INSPECTIONS } from "./inspections.ts";
import type { Probe } from "./observation.ts";
import { PastStates } from "./past-states.ts";

/** Makes inspections of a trial, and keeps what they flag. */
export class Inspector {
  /** For each law, the first fault that was flagged. */
  readonly flagged = new Map<Law, RunFinding>();
  readonly secrets = emptySecretTally();
  readonly #trial: Trial;
  readonly #past: PastStates;

  constructor(trial: Trial) {
    this.#trial = trial;
    this.#past = new PastStates(trial);
  }

  /** Makes one inspection. The same sighting of the same match always goes the same way. */
  inspect(sighting: Sighting, probes: readonly Probe[]): void {
    const trial = this.#trial;
    trial.stage = "sight";
    trial.sighting = sighting;
    const inspection = INSPECTIONS.get(sighting.inspection);
    inspection?.inspect({
      trial,
      // A quick trial has dropped invariants that imagined states are held to.
      game: trial.sandbox.game,
      viewers: sighting.viewers.filter((viewer) => typeof viewer !== "number" || viewer < trial.players),
      random: createRandom(`deal ${sighting.deal}`),
      past: this.#past,
      probes,
      secrets: this.secrets,
      flag: this.#flag,
    });
    if (inspection) trial.assertUntouched("state-from-events", inspection.members);
    trial.sighting = undefined;
  }

  get everyone(): Viewer[] {
    const seats = Array.from({ length: this.#trial.players }, (_, seat) => seat);
    return [...seats, "public", "all"];
  }

  readonly #flag = (violation: Violation): void => {
    if (!this.flagged.has(violation.law)) this.flagged.set(violation.law, this.#trial.findingOf(violation));
  };
}
