import { createRandom, hasSecrets, type Random, type Tagged, type Viewer } from "@turnlog/engine";
import { ProbeMaker, type ProbePool } from "../generate/probe-maker.ts";
import type { Probe } from "../script.ts";
import type { Trial } from "../trial.ts";
import { INSPECTIONS, type Inspection } from "./inspections.ts";
import type { Inspector } from "./inspector.ts";

export const MAX_DEAL = 2 ** 30;
const OWN_PROBES = 4;
/** How often a question is looked at in a run, if one of the check's first runs had it. If none did, it is twice as often. */
const LOOKS_AT_QUESTION = 3;

/** What a sampler needs beside its trial. */
export interface SamplerSettings {
  readonly probePool: ProbePool;
  /** In how many of the check's first runs each kind of step has occurred. */
  readonly familiar: ReadonlyMap<string, number>;
  /** The names of the inspections that are made. */
  readonly inspections: readonly string[];
}

/** Why a step is inspected: by chance, as the run's first to name a thing such as a card, as its first of a kind, or to open a kind of question. */
type Occasion = "sampled" | "new name" | "new kind" | "new question";

/**
 * Decides which inspections a run gets at each step. Each occasion has dice of its own, so that it changes neither the
 * match nor another occasion: a run that is played alone, with nothing familiar, gets all that it got in a whole check.
 */
export class Sampler {
  /** Each type of command with each type of event that it has led to in this run, the names that its commands have held, and the questions that were open. */
  readonly kinds = new Set<string>();
  readonly #trial: Trial;
  readonly #inspector: Inspector;
  readonly #settings: SamplerSettings;
  readonly #inspections: readonly string[];
  readonly #ofQuestions: readonly string[];

  constructor(trial: Trial, inspector: Inspector, settings: SamplerSettings) {
    this.#trial = trial;
    this.#inspector = inspector;
    this.#settings = settings;
    this.#inspections = settings.inspections.filter((name) => INSPECTIONS[name].viewers !== "waiting");
    this.#ofQuestions = settings.inspections.filter((name) => INSPECTIONS[name].viewers === "waiting");
  }

  /** Inspects the present step if it was sampled, and so has a `deal`, or if it is of a rare kind. */
  sample(deal: number | undefined, probes: readonly Probe[]): void {
    if (this.#ofQuestions.length > 0) this.#inspectQuestion();
    if (this.#inspections.length === 0) return;
    const { steps, outcome } = this.#trial;
    const last = steps.at(-1);
    if (deal !== undefined) this.#inspect("sampled", createRandom(`sampled ${deal}`), probes);
    const kinds = last ? last.events.map(({ type }) => `${last.command.type} ${type}`) : ["start"];
    this.#inspectIfRare("new kind", outcome ? [...kinds, `won by ${outcome.winners}`] : kinds, probes);
    if (last) this.#inspectIfRare("new name", [namesIn(last.command)], probes);
  }

  #inspectIfRare(occasion: Occasion, kinds: readonly string[], probes: readonly Probe[]): void {
    const runsWith = this.#runsWith(kinds);
    if (runsWith === undefined) return;
    const random = this.#diceFor(occasion);
    if (random.float() * runsWith < 1) this.#inspect(occasion, random, probes);
  }

  /** A kind of question is a type of command that a seat may send, on its own turn or after another seat's step. */
  #inspectQuestion(): void {
    const trial = this.#trial;
    const { active, steps, players } = trial;
    const kinds = active.flatMap((seat) => {
      const types = new Set(trial.legal(seat).map((command) => command?.type));
      return [...types].map((type) => `asked ${type} ${seat === steps.at(-1)?.player}`);
    });
    const runsWith = this.#runsWith(kinds);
    if (runsWith === undefined) return;
    const random = this.#diceFor("new question");
    const viewers = Array.from({ length: players }, (_, seat) => seat).filter((seat) =>
      active.some((asked) => asked !== seat),
    );
    for (let looks = random.float(); looks < LOOKS_AT_QUESTION / Math.max(runsWith, 0.5); looks++) {
      for (const name of this.#ofQuestions)
        this.#inspector.inspect({ name, viewers, deal: random.int(0, MAX_DEAL) }, []);
    }
  }

  /** How many of the check's first runs had the rarest of the kinds that are new to this run, if any is. */
  #runsWith(kinds: readonly string[]): number | undefined {
    const fresh = kinds.filter((kind) => this.kinds.size < this.kinds.add(kind).size);
    return fresh.length > 0 ? Math.min(...fresh.map((kind) => this.#settings.familiar.get(kind) ?? 0)) : undefined;
  }

  #diceFor(occasion: Occasion): Random {
    return createRandom(`${occasion} ${this.#trial.seed} ${this.#trial.steps.length}`);
  }

  #inspect(occasion: Occasion, random: Random, probes: readonly Probe[]): void {
    for (const name of this.#inspections) {
      const inspection = INSPECTIONS[name];
      if (occasion === "sampled" && random.float() >= inspection.share) continue;
      const isWide = occasion === "new kind" && inspection.widens;
      const viewers = isWide ? this.#inspector.everyone : this.#viewersOf(inspection, random);
      const asked = inspection.needsProbes && probes.length === 0 ? this.#probe(random) : probes;
      this.#inspector.inspect({ name, viewers, deal: random.int(0, MAX_DEAL) }, asked);
    }
  }

  #viewersOf({ viewers }: Inspection, random: Random): readonly Viewer[] {
    const { game, active } = this.#trial;
    if (viewers === "active") return [...active];
    // Where there are secrets, the viewer who sees them all is the least likely to meet a fault.
    const { everyone } = this.#inspector;
    return [random.pick(hasSecrets(game) ? everyone.filter((viewer) => viewer !== "all") : everyone)];
  }

  #probe(random: Random): Probe[] {
    return this.#trial.probe(new ProbeMaker(this.#trial, this.#settings.probePool, random).make(OWN_PROBES));
  }
}

function namesIn(command: Tagged): string {
  return `named ${Object.values(command).filter((field) => typeof field === "string")}`;
}
