import { createRandom, type Viewer } from "@turnlog/engine";
import type { Sighting } from "../script.ts";
import { emptySecretTally } from "../secrecy/tally.ts";
import type { Trial } from "../trial.ts";
import { INSPECTIONS } from "./inspections.ts";
import type { Observation, Probe } from "./observation.ts";
import { PastStates } from "./past-states.ts";

/** Makes inspections of a trial, which keeps the faults that they find. */
export class Inspector {
  readonly secrets = emptySecretTally();
  readonly #trial: Trial;
  readonly #past: PastStates;
  readonly #explains: boolean;

  /** If it `explains`, it takes the time to find the cause of a leak. */
  constructor(trial: Trial, explains = false) {
    this.#trial = trial;
    this.#explains = explains;
    this.#past = new PastStates(trial);
  }

  /** Makes one inspection. The same sighting of the same match always goes the same way. */
  inspect(sighting: Sighting, probes: readonly Probe[]): void {
    const trial = this.#trial;
    trial.stage = "sight";
    trial.sighting = sighting;
    const inspection = INSPECTIONS.get(sighting.inspection);
    const observation: Observation = {
      trial,
      // A quick trial has dropped invariants that imagined states are held to.
      game: trial.sandbox.game,
      viewers: sighting.viewers.filter((viewer) => typeof viewer !== "number" || viewer < trial.players),
      random: createRandom(`deal ${sighting.deal}`),
      past: this.#past,
      probes,
      secrets: this.secrets,
      explains: this.#explains,
      flag: (violation) => trial.flag(violation),
    };
    trial.flagging(() => inspection?.inspect(observation));
    if (inspection) trial.assertUntouched("state-from-events", inspection.members);
    trial.sighting = undefined;
  }

  get everyone(): Viewer[] {
    const seats = Array.from({ length: this.#trial.players }, (_, seat) => seat);
    return [...seats, "public", "all"];
  }
}
