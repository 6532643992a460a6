import { copy, messageOf } from "@turnlog/base";
import { type Match, RuleError, resumeMatch, type Simulation, startMatch, startSimulation } from "@turnlog/engine";
import { openGame, Referee, Stream, storeSetup, withoutLeavers } from "@turnlog/engine/internal";
import type { Sandbox, Task } from "../sandbox/sandbox.ts";
import type { PlayedScript, RunFinding } from "../script.ts";
import { type Law, Violation } from "./laws.ts";
import { firstDifference } from "./tree.ts";

/** The laws that are checked by playing a match again in another way. */
export const REPLAY_LAWS = ["determinism", "simulation-agrees", "save-load", "undo-redo"] as const;
export type ReplayLaw = (typeof REPLAY_LAWS)[number];

/** A long match is saved, undone and compared whole at about this many places. */
const STOPS = 8;
const UNDO_DEPTH = 3;

/** A second playing of a match, which must go as the first did. */
export class ReplayCheck {
  /** The step under way. */
  step = 0;
  readonly #sandbox: Sandbox;
  readonly #played: PlayedScript;
  readonly #stride: number;

  constructor(sandbox: Sandbox, played: PlayedScript) {
    this.#sandbox = sandbox;
    this.#played = played;
    this.#stride = Math.ceil(played.steps.length / STOPS) || 1;
  }

  *check(law: ReplayLaw): Task {
    this.step = 0;
    try {
      yield* law === "determinism" ? this.#twins() : this.#asMatch(law);
    } catch (error) {
      const step = this.step;
      // Saving or undoing is to blame only if the match goes right without it.
      if (law === "save-load" || law === "undo-redo") yield* this.check("simulation-agrees");
      this.step = step;
      throw this.#blame(law, error instanceof RuleError ? error.cause : error);
    }
  }

  #blame(law: Law, error: unknown): Violation {
    const isDifference = error instanceof Differs;
    const what = isDifference ? error.message : `Played again, the match failed: ${messageOf(error)}`;
    const suspect = this.#sandbox.ambient.lastUse ?? "Look for a variable outside the state that a rule changes.";
    const cause = error instanceof Violation ? error.cause : undefined;
    return new Violation(law, law === "determinism" ? `${what} ${suspect}` : what, { cause });
  }

  // Side by side, so that a module's variable shows even if `start` resets it.
  *#twins(): Task {
    const { game, ambient } = this.#sandbox;
    const { setup, seed, moves, steps, start } = this.#played;
    const worlds = ["low", "high"] as const;
    const same = comparer("in one playing", "in another");
    ambient.reset();
    const twins = worlds.map((world) => {
      ambient.enter(world, world);
      const stream = new Stream(seed);
      const state = copy<object>(openGame(game, storeSetup(game, setup), stream).state);
      same("state", start?.state, state);
      return new Referee(game, start?.names.length ?? 0, state, stream);
    });
    for (const [index, { player, command }] of moves.entries()) {
      const isStop = this.#reach(index + 1);
      const listings = twins.map((twin, which) => {
        ambient.enter(worlds[which], `${which} ${index}`);
        const legal = isStop ? copy(twin.working.legal(player)) : [];
        const result = twin.play(index + 1, player, command);
        if (!result.ok) throw new Differs(`Played again, the command was refused (${result.refusal.code}).`);
        same("events", steps[index].events, result.step.events);
        same("draws", steps[index].draws, twin.stream.draws);
        return legal;
      });
      same("legal", listings[0], listings[1]);
      if (isStop) assertSameStanding(same, twins[0].working, twins[1].working);
      yield;
    }
  }

  *#asMatch(law: Exclude<ReplayLaw, "determinism">): Task {
    const { game, ambient } = this.#sandbox;
    const { setup, seed, moves, steps } = this.#played;
    const [here, there] = SIDES[law];
    const same = comparer(here, there);
    ambient.reset();
    const simulation = startSimulation(game, { seed, setup });
    let match = startMatch(game, { seed, setup });
    const play = (index: number): void => {
      const result = match.play(moves[index].player, moves[index].command);
      if (!result.ok) throw new Differs(`The command is refused (${result.refusal.code}) ${there}.`);
      same("events", steps[index].events, result.step.events);
      same("draws", steps[index].draws, result.step.draws);
    };
    for (const [index, { player, command }] of moves.entries()) {
      const isStop = this.#reach(index + 1);
      if (isStop && law === "save-load") match = reload(match);
      if (isStop) same("legal", simulation.legal(player), match.legal(player));
      simulation.apply(player, copy(command));
      play(index);
      if (isStop && law === "undo-redo") {
        const first = Math.max(0, index - (index % UNDO_DEPTH));
        while (match.stepCount > first) match.undo();
        while (match.stepCount <= index) play(match.stepCount);
      }
      if (isStop) assertSameStanding(same, simulation, match);
      yield;
    }
  }

  /** Moves on to a step, and says whether it is one of those at which the dearer comparisons are made. */
  #reach(step: number): boolean {
    this.step = step;
    return step % this.#stride === 0 || step === this.#played.steps.length;
  }
}

/** Where the match of a finding goes otherwise when it is played again, if it does. */
export async function divergenceIn(sandbox: Sandbox, finding: RunFinding): Promise<RunFinding | undefined> {
  // A shared constant, once changed, spoils every later playing.
  if (!finding.start || finding.law === "determinism" || finding.law === "no-sharing") return undefined;
  const replay = new ReplayCheck(sandbox, finding);
  try {
    await sandbox.run(replay.check("determinism"));
  } catch (error) {
    if (!(error instanceof Violation)) throw error;
    const { setup, seed, start } = finding;
    const [moves, steps] = [finding.moves.slice(0, replay.step), finding.steps.slice(0, replay.step)];
    return { law: error.law, message: error.message, stage: "replay", setup, seed, start, moves, steps, attempts: [] };
  }
}

const SIDES = {
  "simulation-agrees": ["in a Simulation", "in a Match"],
  "save-load": ["in an unbroken match", "after saving and loading"],
  "undo-redo": ["in an unbroken match", "after undoing and playing again"],
} as const;

class Differs extends Error {}

type Comparer = (name: string, left: unknown, right: unknown) => void;
type Standing = Pick<Simulation, "state" | "active" | "outcome">;

function comparer(here: string, there: string): Comparer {
  return (name, left, right) => {
    const found = firstDifference(left, right, [name]);
    if (found) throw new Differs(`${found.path} is ${found.left} ${here}, but ${found.right} ${there}.`);
  };
}

function assertSameStanding(
  same: Comparer,
  left: Standing,
  right: Standing & Partial<Pick<Match, "departures" | "teams">>,
): void {
  same("state", left.state, right.state);
  same("active", left.active, right.active);
  same(
    "outcome",
    left.outcome && withoutLeavers(left.outcome, right.departures ?? [], right.teams ?? []),
    right.outcome,
  );
}

/** The match after a trip through JSON: first as its history, then as its bare state, as a fork's record holds it. */
function reload(match: Match): Match {
  const { game, setup, names, seed, draws, state } = resumeMatch(match.game, throughJson(match.history));
  return resumeMatch(game, throughJson({ setup, names, segments: [{ seed, draws, state, steps: [] }] }));
}

function throughJson<T>(value: T): T {
  return JSON.parse(JSON.stringify(value));
}
