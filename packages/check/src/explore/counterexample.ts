// The search keeps no events, so its faulty sequence is played again under full watch.

import { canonicalJson, copy, counted, messageOf } from "@turnlog/base";
import type { Game, Random } from "@turnlog/engine";
import { DiceEnumerator } from "@turnlog/engine/internal";
import { Violation } from "../laws/laws.ts";
import type { Sandbox, Task } from "../sandbox/sandbox.ts";
import type { RunFinding, ScriptedMove } from "../script.ts";
import { Trial } from "../trial.ts";
import type { CommandPath } from "./search.ts";

const MAX_SEEDS = 5000;

export const NO_SEED =
  `None of ${counted(MAX_SEEDS, "seed")} rolls the dice of this counterexample. ` +
  "Its record shows what happens, but its seed does not repeat it, and verify reports other dice.";

/** The finding of a sequence in which the search has `seen` a fault. */
export async function retell(trial: Trial, moves: readonly ScriptedMove[], seen: unknown): Promise<RunFinding> {
  const finding = await trial.findingIn(play(trial, moves));
  if (finding) return finding;
  const message = `The search met a fault that the same match played again does not have: ${messageOf(seen)}`;
  return trial.findingOf(new Violation("determinism", message));
}

/** Looks for a seed with whose dice the moves break a law, so that the counterexample is an ordinary match. */
export function findSeed(
  sandbox: Sandbox,
  setup: unknown,
  moves: readonly ScriptedMove[],
): Promise<RunFinding | undefined> {
  let trial: Trial;
  function* trySeeds(): Task {
    for (let seed = 1; seed <= MAX_SEEDS; seed++) {
      trial = new Trial(sandbox, setup, String(seed));
      yield* play(trial, moves);
    }
  }
  return sandbox.run(trySeeds()).then(
    () => undefined,
    (error) => trial.findingOf(error),
  );
}

/** The game with dice that fall as they did on a route, whatever the seed. */
export function withLoadedDice(game: Game, { dice: [atStart, ...inSteps] }: CommandPath): Game {
  // A shortest route passes no state twice, so the state tells the step, however often that is played.
  const steps = new Map<string, number>();
  const diceIn = (state: object): Random => {
    const key = canonicalJson(state);
    const step = steps.get(key) ?? steps.size;
    steps.set(key, step);
    return DiceEnumerator.repeating(inSteps[step] ?? []);
  };
  return {
    ...game,
    start: (setup) => copy(game.start(setup, DiceEnumerator.repeating(atStart))),
    resolve: ({ state, player, emit }, command) =>
      game.resolve({ state, player, emit, random: diceIn(state) }, command),
  };
}

export function* play(trial: Trial, moves: readonly ScriptedMove[]): Task {
  trial.begin();
  yield;
  for (const move of moves) {
    if (!trial.play(move)) return void trial.probe([move]);
    yield;
  }
}
