import { createRandom, type Viewer } from "@turnlog/engine";
import type { InspectionCall, Probe } from "../script.ts";
import { emptySecretTally } from "../secrecy/tally.ts";
import type { Trial } from "../trial.ts";
import type { InspectionContext } from "./context.ts";
import { INSPECTIONS } from "./inspections.ts";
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

  /** Makes one inspection. The same call of the same match always goes the same way. */
  inspect(call: InspectionCall, probes: readonly Probe[]): void {
    const trial = this.#trial;
    trial.stage = "inspect";
    trial.inspection = call;
    const inspection = INSPECTIONS[call.name];
    const context: InspectionContext = {
      trial,
      // A quick trial has dropped invariants that imagined states are held to.
      game: trial.sandbox.game,
      viewers: call.viewers.filter((viewer) => typeof viewer !== "number" || viewer < trial.players),
      random: createRandom(`deal ${call.deal}`),
      past: this.#past,
      probes,
      secrets: this.secrets,
      explains: this.#explains,
      flag: (violation) => trial.flag(violation),
    };
    trial.flagging(() => inspection.inspect(context));
    trial.assertUntouched("state-from-events", inspection.members);
    trial.inspection = undefined;
  }

  get everyone(): Viewer[] {
    const seats = Array.from({ length: this.#trial.players }, (_, seat) => seat);
    return [...seats, "public", "all"];
  }
}
