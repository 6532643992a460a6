import { type Change, type DeepReadonly, InputError, messageOf } from "@turnlog/base";
import type { Game, Match, Tagged } from "@turnlog/engine";
import { assertGame } from "@turnlog/engine/internal";
import { formatRecord } from "@turnlog/record";
import { Condition } from "@turnlog/record/internal";
import { type CheckOptions, type CheckProgress, settingsOf, shareDone } from "../check.ts";
import { Totals } from "../coverage.ts";
import { type FailureStep, failureOf, matchOf } from "../failure.ts";
import { Shrinker } from "../shrink/shrink.ts";
import { type Goal, GoalRunner } from "./goal.ts";

/** How far to search, as for a check. By default it gives up after 5,000 matches or 200,000 steps. */
export type ReachOptions<SetupInput = unknown> = Omit<
  CheckOptions<SetupInput>,
  "allow" | "bail" | "against" | "stateOnly" | "skip"
>;

/** What `reach` found. */
export type Reached<
  State extends object = object,
  Command extends Tagged = Tagged,
  Event extends Tagged = Tagged,
  View extends object = object,
> = {
  /** The seed of the search. */
  readonly seed: string;
  /** How many matches and steps were played before any shrinking. */
  readonly searched: { readonly runs: number; readonly steps: number };
  /** What got in the way, such as a rule that threw. */
  readonly warnings: readonly string[];
} & (
  | { readonly found: false }
  | {
      readonly found: true;
      /** The match, whose last step is the first where the condition holds. It can be played on. */
      readonly match: Match<State, Command, Event, View>;
      /** How many steps it has. */
      readonly steps: number;
      /** The steps in words. */
      readonly story: readonly FailureStep[];
      /** What the last step changed in the state. */
      readonly changes: readonly Change[];
      /** The match as the text of a record. */
      readonly record: string;
    }
);

const EFFORT = { runs: 5000, steps: 200_000, leastRuns: 50 };

/**
 * Looks for a short match in which a condition comes to hold: a CEL expression, as `findSteps` takes, or a function of
 * the state and the last step's events. Rejects with an `InputError` if the expression names a field that never exists.
 */
export function reach<
  State extends object,
  Command extends Tagged,
  Event extends Tagged,
  View extends object,
  SetupInput,
>(
  game: Game<State, Command, Event, View, unknown, SetupInput>,
  condition: string | NoInfer<(state: DeepReadonly<State>, events: readonly DeepReadonly<Event>[]) => boolean>,
  options?: ReachOptions<NoInfer<SetupInput>>,
): Promise<Reached<State, Command, Event, View>>;
export function reach(game: Game, condition: Wanted, options?: ReachOptions): Promise<Reached> {
  return runReach(game, condition, options);
}

type Wanted = string | { holds(state: unknown, events: unknown): boolean }["holds"];

/** As `reach`, and tells of its progress. */
export async function runReach(
  game: Game,
  wanted: Wanted,
  options: ReachOptions = {},
  onProgress?: (progress: CheckProgress) => void,
): Promise<Reached> {
  assertGame(game);
  const settings = settingsOf(options);
  const { goal, assertSound } = goalOf(game, wanted);
  // A game's `setups` are often staged for tests, so a match from the usual start is the more telling answer.
  const triesDefault = settings.setup === undefined && game.setups !== undefined && hasDefaultSetup(game);
  const varied = new GoalRunner(game, settings, goal);
  let runner = triesDefault ? new GoalRunner(game, { ...settings, setup: {} }, goal) : varied;
  const totals = new Totals(game);
  const began = performance.now();
  const report = () => ({
    seed: settings.seed,
    searched: { runs: totals.runs, steps: totals.steps },
    warnings: totals.faults,
  });
  for (;;) {
    const result = await runner.sandbox.until(options.signal, () => runner.run(totals.runs));
    if (!result) break;
    const { tally, findings, setupSeed } = result;
    const [finding] = findings;
    totals.add(tally);
    assertSound(false);
    const { runs, steps } = totals;
    const share = Math.min(1, shareDone(options, EFFORT, totals, performance.now() - began));
    onProgress?.({ runs, steps, share });
    if (finding) {
      const told = (shrunkTo: number, share: number): void => onProgress?.({ runs, steps, share, shrunkTo });
      const best = await new Shrinker(runner, finding, {
        setupSeed,
        signal: options.signal,
        timeMs: options.shrinkTimeMs,
        onProgress: told,
      }).shrink();
      if (!best.start) break;
      const { story, changes } = await failureOf(game, runner.sandbox, best, finding.steps.length);
      const match = matchOf(game, best, best.start);
      return { found: true, ...report(), match, steps: match.stepCount, story, changes, record: formatRecord(match) };
    }
    if (share >= 1 || options.signal?.aborted) break;
    if (share >= 0.5) runner = varied;
  }
  assertSound(true);
  return { found: false, ...report() };
}

function hasDefaultSetup(game: Game): boolean {
  return game.schemas.setup.safeParse({}).success;
}

/** A fault in the condition is kept from the runner, which would take it for the game's, and thrown by `assertSound`. */
function goalOf(game: Game, wanted: Wanted): { goal: Goal; assertSound(isOver: boolean): void } {
  const condition = typeof wanted === "string" ? new Condition(game, wanted) : undefined;
  let fault: InputError | undefined;
  return {
    goal(facts) {
      try {
        return typeof wanted === "string" ? Boolean(condition?.holds(facts)) : wanted(facts.state, facts.events ?? []);
      } catch (error) {
        fault ??=
          error instanceof InputError
            ? error
            : new InputError(`The condition threw: ${messageOf(error)}`, { cause: error });
        return false;
      }
    },
    assertSound(isOver) {
      if (fault) throw fault;
      if (isOver) condition?.assertFieldsExist();
    },
  };
}
