import { counted, InputError, shouldYield, yieldToEventLoop } from "@turnlog/base";
import type { Game, Metric } from "@turnlog/engine";
import type { RemoteTurn } from "../play/player.ts";
import { envelopeOf } from "../policy/envelope.ts";
import type { TableEntry, TablePolicy } from "../policy/table.ts";
import { buildGame, type TreeOptions } from "./build.ts";
import { CfrPlus } from "./cfr.ts";
import { expectedPayoff, exploitabilityIn, normalize, type Realization, type SeatForm } from "./sequence-form.ts";

const DEFAULT_TARGET = 0.001;
const DEFAULT_MAX_ITERATIONS = 100_000;
/** A table's probabilities are rounded to this many parts of 1, which changes no figure that is reported. */
const PRECISION = 1e9;

/** When to stop solving. */
export interface SolveOptions extends TreeOptions {
  /** The exploitability that is small enough. By default 0.001. */
  readonly target?: number;
  /** By default 100,000. */
  readonly maxIterations?: number;
}

/** A strategy for both seats that is close to an equilibrium. */
export interface Solution {
  /** What the values are measured in. */
  readonly metric: Metric;
  /** Of both seats together. */
  readonly informationStates: number;
  /** What each seat expects when both play the policy. */
  readonly values: readonly number[];
  /** What a perfect opponent gains from the policy in a match, on average over the seats. */
  readonly exploitability: number;
  /** Of CFR+. */
  readonly iterations: number;
  /** What was left out or not reached. */
  readonly warnings: readonly string[];
  /** `policyBot` plays it, and as JSON it is a policy file. */
  readonly policy: TablePolicy;
}

/** Solves a small zero-sum game of two seats with CFR+. A game that it cannot take is an `InputError` that says why. */
export async function solve(game: Game, options: SolveOptions = {}): Promise<Solution> {
  const { target = DEFAULT_TARGET, maxIterations = DEFAULT_MAX_ITERATIONS, signal, onProgress } = options;
  if (!(target >= 0)) throw new InputError(`target takes a number from 0, not ${target}.`);
  const { form, payoffs, setup, informationStates, warnings } = await buildGame(game, options);
  const cfr = new CfrPlus(form);
  const initial = exploitabilityIn(form, cfr.averages);
  let exploitability = initial;
  while (exploitability > target && cfr.iterations < maxIterations && !signal?.aborted) {
    cfr.iterate();
    exploitability = exploitabilityIn(form, cfr.averages);
    if (!shouldYield()) continue;
    const share = Math.max(
      cfr.iterations / maxIterations,
      Math.log(initial / exploitability) / Math.log(initial / target),
    );
    onProgress?.(Math.min(1, share), `of the way: exploitability ${exploitability.toPrecision(3)}`);
    await yieldToEventLoop();
  }
  const { averages, iterations } = cfr;
  const value = expectedPayoff(form, averages);
  const states = form.seats.flatMap((seat, player) => entriesOf(seat, player, averages[player]));
  const shortfall = `It stopped after ${counted(iterations, "iteration")}, short of the target of ${target}.`;
  return {
    metric: payoffs.metric,
    informationStates,
    values: [value, payoffs.total - value],
    exploitability,
    iterations,
    warnings: exploitability > target ? [...warnings, shortfall] : warnings,
    policy: { ...envelopeOf(game), kind: "table", setup, states },
  };
}

function entriesOf(seat: SeatForm, player: number, average: Realization): TableEntry[] {
  const strategy = new Float64Array(seat.sequences);
  return seat.points.map((point) => {
    const { view, legal }: RemoteTurn = JSON.parse(point.turn);
    normalize(point, average, strategy);
    const choices = legal.map((command, index) => {
      return { command, probability: Math.round(strategy[point.first + index] * PRECISION) / PRECISION };
    });
    return { key: point.key, player, view, choices };
  });
}
