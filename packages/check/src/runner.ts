import { canonicalJson, counted, InputError, quote } from "@turnlog/base";
import { createRandom, type Game, type Tagged, type Transition } from "@turnlog/engine";
import fc from "fast-check";
import { type CoverageTally, count } from "./coverage.ts";
import { MAX_SETUP_MISSES, plans, type RunPlan, type Setups, setupsOf, unusable } from "./generate/plans.ts";
import { type ProbePool, probePoolOf } from "./generate/probe-maker.ts";
import { INSPECTIONS } from "./inspect/inspections.ts";
import type { Law } from "./laws/laws.ts";
import { divergenceIn } from "./laws/replays.ts";
import { Run } from "./run.ts";
import { Sandbox } from "./sandbox/sandbox.ts";
import type { RunFinding, Script } from "./script.ts";
import { Trial } from "./trial.ts";

/** An inspection plays many steps, so in a slow game it may take this many steps' time with no rule at fault. */
const INSPECTION_PATIENCE = 5;
/** From so many of a check's first steps it learns which kinds of step are common. */
const LEARNED_STEPS = 2500;

/** All that decides what a check's runs do. It is plain data, so that threads can be given it. */
export interface RunnerSettings {
  readonly seed: string;
  readonly setup: unknown;
  readonly maxSteps: number;
  readonly stepTimeoutMs: number;
  readonly bots: boolean;
}

export interface RunResult {
  readonly tally: CoverageTally;
  /** The faults that it met, each once. */
  readonly findings: readonly RunFinding[];
  /** The match, if it was played to its end or to the cap on steps. */
  readonly script?: Script;
  /** The seed with which fast-check made the setup, if it did. */
  readonly setupSeed?: number;
}

/** Whether a step of a bare simulation breaks a law. */
export type StepTest = (transition: Transition<object, Tagged, Tagged>, step: number) => boolean;

export const MAX_FAST_CHECK_SEED = 2 ** 31 - 1;

/** Plays a check's runs. Each depends only on the settings and its number, so any thread can play any of them. */
export class Runner {
  readonly sandbox: Sandbox;
  readonly setups: Setups;
  /** In how many runs each kind of step has occurred, so that the closest looks go to the rare ones. */
  familiar = new Map<string, number>();
  /** Whether its matches go on after a fault, in search of more. */
  readonly goesOn: boolean = true;
  readonly #probePool: ProbePool;
  #usesBots: boolean;
  #inspections: readonly string[];
  #learnedSteps = 0;

  constructor(
    readonly game: Game,
    readonly settings: RunnerSettings,
    /** The games whose schemas commands are made up from. */
    versions: readonly Game[] = [game],
  ) {
    this.sandbox = new Sandbox(game, settings.stepTimeoutMs);
    this.setups = setupsOf(game, settings.setup);
    const poolSeed = createRandom(settings.seed).int(0, MAX_FAST_CHECK_SEED);
    this.#probePool = versions.flatMap((version) => probePoolOf(version, poolSeed));
    this.#usesBots = settings.bots;
    this.#inspections = Object.keys(INSPECTIONS).filter((name) => INSPECTIONS[name].appliesTo(game));
  }

  /** Whether `familiar` will stay as it is, so that any thread can be given it. */
  get hasLearned(): boolean {
    return this.#learnedSteps >= LEARNED_STEPS;
  }

  /** Plays runs one after another, without end. */
  async *runsFrom(first: number): AsyncGenerator<RunResult> {
    for (let index = first; ; index++) {
      const result = await this.run(index);
      const { kinds = new Set<string>(), steps } = result.tally;
      for (const kind of this.hasLearned ? [] : kinds) count(this.familiar, kind);
      // A game that has nothing to inspect has nothing to learn.
      this.#learnedSteps += kinds.size > 0 ? Math.max(1, steps) : LEARNED_STEPS;
      yield result;
    }
  }

  /** A match to be held to every law, or quickly to `only` one. */
  open(setup: unknown, seed: string, only?: Law): Trial {
    return new Trial(this.sandbox, setup, seed, only);
  }

  /** Has later runs make only the inspection that led to a finding, if any did, and without regard to earlier runs. */
  focusOn({ inspection }: RunFinding): void {
    this.familiar = new Map();
    this.#inspections = inspection ? [inspection.name] : [];
  }

  /** A test of a step for a law, if it needs no more than a simulation can give. */
  stepTestOf(law: Law): StepTest | undefined {
    const [, holds] =
      Object.entries(this.sandbox.game.stepInvariants ?? {}).find(([name]) => law === `step-invariant: ${name}`) ?? [];
    return holds && ((transition) => !holds(transition));
  }

  /** The setup of a run. One that is generated may be turned down. */
  setupOf(index: number, setupSeed: number): unknown {
    const { setups } = this;
    if ("list" in setups) return setups.list[index % setups.list.length];
    return fc.sample(setups.arbitrary, { seed: setupSeed, numRuns: 1 })[0];
  }

  async run(index: number, maxSteps: number = this.settings.maxSteps): Promise<RunResult> {
    const { setups } = this;
    const random = createRandom(`${this.settings.seed}/${index}`);
    const [plan] = fc.sample(plans, { seed: random.int(0, MAX_FAST_CHECK_SEED), numRuns: 1 });
    for (let misses = 1; ; misses++) {
      const setupSeed = random.int(0, MAX_FAST_CHECK_SEED);
      const setup = this.setupOf(index, setupSeed);
      try {
        return { ...(await this.play(setup, plan, maxSteps)), setupSeed };
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        if ("list" in setups) throw unusable(this.game, setups, setups.list.indexOf(setup), error);
        if (misses >= MAX_SETUP_MISSES) throw unusable(this.game, setups, 0, error);
      }
    }
  }

  /** Plays one match. Throws an `InputError` if the game turns the setup down. */
  protected async play(setup: unknown, plan: RunPlan, maxSteps: number): Promise<RunResult> {
    const first = await this.#playOnce(setup, plan, maxSteps);
    // A busy or sleeping machine can outlast any timeout once.
    const patience = hangOf(first)?.inspection ? INSPECTION_PATIENCE : 1;
    const result = hangOf(first) ? await this.#playOnce(setup, plan, maxSteps, patience) : first;
    const hang = hangOf(result);
    const speculates = (name: string): boolean => INSPECTIONS[name].speculates?.(this.game) ?? false;
    if (!hang?.inspection || !speculates(hang.inspection.name)) return result;
    // A real match that hangs in the same way would tell a plainer story, so the check goes on in search of one.
    this.#inspections = this.#inspections.filter((name) => !speculates(name));
    const message = `Playing on from a world that a seat cannot tell from this one, ${hang.message}`;
    const again = await this.play(setup, plan, maxSteps);
    return { ...again, findings: [...again.findings, { ...hang, message, subject: hang.law }] };
  }

  async #playOnce(setup: unknown, plan: RunPlan, maxSteps: number, patience = 1): Promise<RunResult> {
    const { game, settings, familiar } = this;
    const style = this.#usesBots ? plan.style : { ...plan.style, botShare: 0 };
    const trial = this.open(setup, plan.seed);
    trial.goesOnAfter = () => this.goesOn;
    const [probePool, inspections] = [this.#probePool, this.#inspections];
    const run = new Run(trial, { game, style, familiar, probePool, maxSteps, inspections });
    const finding = await trial.findingIn(run.play(), this.sandbox.stepTimeoutMs * patience);
    if (run.slowBot !== undefined) {
      this.#usesBots = false;
      const result = await this.#playOnce(setup, plan, maxSteps);
      const slow = `The bot "${run.slowBot}" took over ${settings.stepTimeoutMs} ms at step ${trial.steps.length + 1} of seed ${plan.seed}`;
      return { ...result, tally: { ...result.tally, botFault: `${slow}, so the check went on without bots.` } };
    }
    const { tally } = run;
    tally.steps = trial.steps.length;
    for (const { command, events } of trial.steps) {
      count(tally.commands, command.type);
      for (const { type } of events) count(tally.events, type);
    }
    const { players, steps } = trial;
    const outcome = tally.end === "finished" ? trial.outcome : undefined;
    if (outcome && !game.anytime?.includes(steps.at(-1)?.command.type ?? "")) {
      tally.ending = { outcome, players, setup: "list" in this.setups ? canonicalJson(setup) : undefined };
    }
    const findings = [...trial.flagged, ...(finding ? [finding] : [])];
    // A match that failed has not been played again yet.
    const isUnrepeated = tally.end === "failed" && this.goesOn && !trial.isRepaired && finding?.law !== "no-hang";
    const divergence = finding && isUnrepeated && (await divergenceIn(this.sandbox, finding));
    if (divergence) findings.push(divergence);
    // Rules that are not deterministic can seem to break any law, so that is told first.
    const rank = ({ law }: RunFinding): number => Number(law !== "determinism");
    const script = tally.end === "failed" ? undefined : { setup, seed: plan.seed, moves: trial.moves };
    return { tally, script, findings: findings.sort((left, right) => rank(left) - rank(right)) };
  }
}

/** The hang that ended a run, if one did. */
export function hangOf({ findings }: RunResult): RunFinding | undefined {
  return findings.find(({ law, subject }) => law === "no-hang" && subject === undefined);
}

/** The result of a run that broke another law than the one that is looked for: it is only a warning. */
export function abandoned({ findings: [finding], tally, ...result }: RunResult): RunResult {
  if (!finding) return { ...result, tally, findings: [] };
  const where = `A run was given up after ${counted(finding.steps.length, "step")} (seed ${finding.seed}, setup ${quote(finding.setup)})`;
  return {
    ...result,
    findings: [],
    tally: { ...tally, abandoned: `${where}, where it broke the law ${finding.law}: ${finding.message}` },
  };
}
