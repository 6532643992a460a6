import { copy, InputError } from "@turnlog/base";
import type { Step, Tagged } from "@turnlog/engine";
import { Inspector } from "../inspect/inspector.ts";
import { isOwn } from "../laws/laws.ts";
import { REPLAY_LAWS } from "../laws/replays.ts";
import { stuck } from "../laws/standing.ts";
import type { Runner } from "../runner.ts";
import type { Task } from "../sandbox/sandbox.ts";
import { isSameFault, type RunFinding, type Script, type ScriptedMove } from "../script.ts";
import type { Trial } from "../trial.ts";

/** Up to this length, every step can afford to be asked about a command's neighbours too. */
const SHORT_MATCH = 50;
/** In another match, the inspection that found a fault may miss it, so it is made with this many more deals. */
const MORE_DEALS = 2;
/** About how many steps could be played in the time that an inspection takes for one viewer. */
const EFFORT_OF_LOOKING = 6;

export interface RetryOptions {
  /** Take the steps shared with the target on trust, and look only for its law. Most offers get no further. */
  readonly isScreening?: boolean;
  /** Narrow a leak down to its cause. */
  readonly explains?: boolean;
  readonly timeoutMs?: number;
  /** Is filled with the commands that were listed for each step's seat. */
  readonly listings?: (readonly Tagged[])[];
  /** Is told of work beyond the playing of steps, in steps' worth. */
  readonly onEffort?: (effort: number) => void;
}

/** The script of a finding, with the command on which it failed. */
export function scriptOf({ setup, seed, moves, attempts, stage }: RunFinding): Script {
  return { setup, seed, moves: stage === "play" ? [...moves, ...attempts] : moves };
}

/**
 * Plays a script, looking for the fault of `target`, and returns that or another that ends the match. A move that is
 * now refused is left out, so whatever is played is a legal match.
 */
export async function retry(
  runner: Runner,
  target: RunFinding,
  script: Script,
  { isScreening, explains, timeoutMs, listings, onEffort }: RetryOptions = {},
): Promise<RunFinding | undefined> {
  const showsInQuickTrial = isOwn(target.law) || target.stage !== "play" || target.attempts.length > 0;
  // Chance in `reduce` parts the state from its fold too, which must not be blamed before the replay is made.
  const isQuick = target.law === "determinism" || (isScreening && showsInQuickTrial);
  const trial = runner.open(script.setup, script.seed, isQuick ? target.law : undefined);
  trial.goesOnAfter = (finding) => runner.goesOn && !isSameFault(finding, target);
  const inspector = new Inspector(trial, explains);
  const shared = isScreening ? sharedSteps(target, script) : 0;
  const suspectKind = kindOf(target.steps.at(-1));
  // Inspections are too dear for every step, so they are made at the last and at those like the one that failed.
  const isSuspect = (): boolean => kindOf(trial.steps.at(-1)) === suspectKind;
  const look = (): void => inspectLike(target, trial, inspector, onEffort);
  function* play(): Task {
    if (shared > 0 && target.start)
      trial.resume(target.start, target.moves.slice(0, shared), target.steps.slice(0, shared));
    else trial.begin();
    examine(trial, target);
    if (shared === 0 && isSuspect()) look();
    for (const move of script.moves.slice(shared)) {
      if (trial.outcome) break;
      const seats = seatsFor(trial, move);
      if (listings) listings[trial.steps.length] = copy<Tagged[]>(trial.legal(seats[0]));
      if (seats.some((player) => trial.play({ player, command: move.command }))) {
        examine(trial, target);
        if (isSuspect()) look();
      }
      yield;
    }
    if (target.stage === "replay") yield* trial.replay(REPLAY_LAWS.find((law) => law === target.law) ?? "determinism");
    if (!isSuspect() || trial.steps.length <= shared) look();
  }
  try {
    await runner.sandbox.run(play(), timeoutMs);
  } catch (error) {
    // Another seed or setup may be one that the game turns down.
    if (!(error instanceof InputError)) return trial.findingOf(error);
  }
}

/** How many steps a script has in common with a finding, short of the one that failed. */
export function sharedSteps(finding: RunFinding, { setup, seed, moves }: Script): number {
  if (setup !== finding.setup || seed !== finding.seed) return 0;
  const last = finding.moves.length - 1;
  return Math.max(
    0,
    finding.moves.findIndex((move, index) => move !== moves[index] || index === last),
  );
}

/** A command is bare: once steps before it are gone, it goes to whichever seat is then active. */
export function seatsFor(
  { game, active }: Pick<Trial, "game" | "active">,
  { player, command }: ScriptedMove,
): readonly number[] {
  const others = active.filter((seat) => seat !== player);
  return active.includes(player) || game.anytime?.includes(command.type) ? [player, ...others] : others;
}

function examine(trial: Trial, target: RunFinding): void {
  const { stage, attempts } = target;
  if (stage === "probe") {
    const moves = probesLike(target, trial);
    // One at a time only if a whole batch was to blame, to learn which of them it was.
    for (const batch of attempts.length > 1 ? moves.map((move) => [move]) : [moves]) trial.probe(batch);
  } else if (stage === "stuck" && !trial.outcome && trial.active.every((seat) => trial.legal(seat).length === 0)) {
    trial.stage = stage;
    throw stuck(trial.game, trial);
  }
}

/** Steps are of one kind if their commands and their events have the same types. */
function kindOf(step: Step | undefined): string {
  return step ? [step.command.type, ...new Set(step.events.map(({ type }) => type))].join() : "";
}

/** Makes the inspection that found `target`, if one did. */
function inspectLike(target: RunFinding, trial: Trial, inspector: Inspector, onEffort: RetryOptions["onEffort"]): void {
  const { inspection, attempts } = target;
  if (!inspection) return;
  const probes = trial.probe(attempts.length > 0 ? probesLike(target, trial) : []);
  for (let more = 0; more <= MORE_DEALS; more++) {
    const viewers = more === 0 ? inspection.viewers : inspector.everyone;
    inspector.inspect({ ...inspection, viewers, deal: inspection.deal + more }, probes);
    onEffort?.(EFFORT_OF_LOOKING * viewers.length);
  }
}

/** With fewer steps before it, the command that shows a bug may come from another seat, or name another id or cell. */
function probesLike({ law, attempts, steps }: RunFinding, trial: Trial): ScriptedMove[] {
  const commands = attempts.map(({ command }) => command);
  const asked = steps.length > SHORT_MATCH ? commands : [...commands, ...commands.flatMap(neighboursOf)];
  const isOfKind = (command: Tagged): boolean => attempts.length === 0 || commands[0]?.type === command?.type;
  const seats = new Set([
    ...attempts.map(({ player }) => player).filter((seat) => seat < trial.players),
    ...trial.active,
  ]);
  return [...seats].flatMap((player) => {
    const listed = law === "accepted-listed" ? [] : trial.legal(player).filter(isOfKind);
    return [...asked, ...listed].map((command) => ({ player, command }));
  });
}

function neighboursOf(command: Tagged): Tagged[] {
  return Object.entries(command ?? {}).flatMap(([key, value]) =>
    typeof value === "number" ? [0, value - 1, value + 1].map((other) => ({ ...command, [key]: other })) : [],
  );
}
