import { InputError, type Tagged } from "turnlog";
import { copy } from "#engine";
import { stuck } from "../laws/position.ts";
import { REPLAY_LAWS } from "../laws/replays.ts";
import { assertSight, DEALS } from "../laws/sight.ts";
import type { Sandbox, Task } from "../sandbox/sandbox.ts";
import type { Finding, Move, Script } from "../script.ts";
import { Trial } from "../trial.ts";

export interface RetryOptions {
  /** Look only for a throw and the finding's own invariant. */
  readonly isQuick?: boolean;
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
  { isQuick, timeoutMs, listings }: RetryOptions = {},
): Promise<Finding | undefined> {
  const trial = new Trial(sandbox, script.setup, script.seed, isQuick ? target.law : undefined);
  function* play(): Task {
    trial.begin();
    examine(trial, target);
    for (const move of script.moves) {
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

/** A command is bare: once steps before it are gone, it goes to whichever seat is then active. */
export function seatsFor(
  { game, active }: Pick<Trial, "game" | "active">,
  { player, command }: Move,
): readonly number[] {
  const others = active.filter((seat) => seat !== player);
  return active.includes(player) || game.anytime?.includes(command.type) ? [player, ...others] : others;
}

function examine(trial: Trial, { stage, attempts }: Finding): void {
  if (stage === "sight") {
    for (let deal = 0; deal < (trial.game.imagine ? DEALS : 1); deal++) assertSight(trial, deal);
  } else if (stage === "probe") {
    const seats = Array.from({ length: trial.players }, (_, seat) => seat);
    const asked = attempts.flatMap(({ command }) => [command, ...neighboursOf(command)]);
    const isOfKind = (command: Tagged): boolean => attempts.length === 0 || attempts[0].command?.type === command?.type;
    const moves = seats.flatMap((player) =>
      [...asked, ...trial.legal(player).filter(isOfKind)].map((command) => ({ player, command })),
    );
    // One at a time only if a whole batch was to blame, to learn which of them it was.
    for (const batch of attempts.length > 1 ? moves.map((move) => [move]) : [moves]) trial.probe(batch);
  } else if (stage === "stuck" && !trial.outcome && trial.active.every((seat) => trial.legal(seat).length === 0)) {
    trial.stage = stage;
    throw stuck(trial.game, trial.active);
  }
}

/** With fewer steps before it, the command that shows a bug may name another id or cell. */
function neighboursOf(command: Tagged): Tagged[] {
  return Object.entries(command ?? {}).flatMap(([key, value]) =>
    typeof value === "number" ? [0, value - 1, value + 1].map((other) => ({ ...command, [key]: other })) : [],
  );
}
