import { InputError, type Tagged } from "turnlog";
import { copy } from "#engine";
import { isOwn } from "../laws/laws.ts";
import { REPLAY_LAWS } from "../laws/replays.ts";
import { stuck } from "../laws/standing.ts";
import { assertViews, DEALS } from "../laws/views.ts";
import type { Sandbox, Task } from "../sandbox/sandbox.ts";
import type { Finding, Move, Script } from "../script.ts";
import { Trial } from "../trial.ts";

/** Up to this length, every step can afford to be asked about a command's neighbours too. */
const SHORT_MATCH = 50;

export interface RetryOptions {
  /** Take the steps shared with the target on trust, and look only for its law. Most offers get no further. */
  readonly isScreening?: boolean;
  readonly timeoutMs?: number;
  /** Is filled with the commands that were listed for each step's seat. */
  readonly listings?: (readonly Tagged[])[];
}

/** The script of a finding, with the command on which it failed. */
export function scriptOf({ setup, seed, moves, attempts, stage }: Finding): Script {
  return { setup, seed, moves: stage === "play" ? [...moves, ...attempts] : moves };
}

/**
 * Plays a script, looking for what `target` found, and returns the first finding of any law. A move that is now refused
 * is left out, so whatever is played is a legal match.
 */
export async function retry(
  sandbox: Sandbox,
  target: Finding,
  script: Script,
  { isScreening, timeoutMs, listings }: RetryOptions = {},
): Promise<Finding | undefined> {
  const showsInQuickTrial = isOwn(target.law) || target.stage !== "play" || target.attempts.length > 0;
  // Chance in `reduce` parts the state from its fold too, which must not be blamed before the replay is made.
  const isQuick = target.law === "determinism" || (isScreening && showsInQuickTrial);
  const trial = new Trial(sandbox, script.setup, script.seed, isQuick ? target.law : undefined);
  const shared = isScreening ? sharedSteps(target, script) : 0;
  function* play(): Task {
    if (shared > 0 && target.start)
      trial.resume(target.start, target.moves.slice(0, shared), target.steps.slice(0, shared));
    else trial.begin();
    examine(trial, target);
    for (const move of script.moves.slice(shared)) {
      if (trial.outcome) break;
      const seats = seatsFor(trial, move);
      if (listings) listings[trial.steps.length] = copy<Tagged[]>(trial.legal(seats[0]));
      if (seats.some((player) => trial.play({ player, command: move.command }))) examine(trial, target);
      yield;
    }
    if (target.stage !== "replay") return;
    yield* trial.replay(REPLAY_LAWS.find((law) => law === target.law) ?? "determinism");
  }
  try {
    await sandbox.run(play(), timeoutMs);
  } catch (error) {
    // Another seed or setup may be one that the game turns down.
    if (!(error instanceof InputError)) return trial.findingOf(error);
  }
}

/** How many steps a script has in common with a finding, short of the one that failed. */
export function sharedSteps(finding: Finding, { setup, seed, moves }: Script): number {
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
  { player, command }: Move,
): readonly number[] {
  const others = active.filter((seat) => seat !== player);
  return active.includes(player) || game.anytime?.includes(command.type) ? [player, ...others] : others;
}

function examine(trial: Trial, target: Finding): void {
  const { stage, attempts } = target;
  if (stage === "sight") {
    for (let deal = 0; deal < (trial.game.imagine ? DEALS : 1); deal++) assertViews(trial, deal);
  } else if (stage === "probe") {
    const moves = probesLike(target, trial);
    // One at a time only if a whole batch was to blame, to learn which of them it was.
    for (const batch of attempts.length > 1 ? moves.map((move) => [move]) : [moves]) trial.probe(batch);
  } else if (stage === "stuck" && !trial.outcome && trial.active.every((seat) => trial.legal(seat).length === 0)) {
    trial.stage = stage;
    throw stuck(trial.game, trial.active);
  }
}

/** With fewer steps before it, the command that shows a bug may come from another seat, or name another id or cell. */
function probesLike({ law, attempts, steps }: Finding, trial: Trial): Move[] {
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
