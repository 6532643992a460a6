import { quote, sameJson, unlessItThrows } from "@turnlog/base";
import type { Refusal, Tagged, Viewer } from "@turnlog/engine";
import { Referee } from "@turnlog/engine/internal";
import { type InspectionContext, nameOf } from "../inspect/context.ts";
import { assertPossible, imagineFrom, oddCommand } from "../laws/imagine.ts";
import type { Violation } from "../laws/laws.ts";
import { NO_ANSWER } from "../trial.ts";
import { leakBetween } from "./cause.ts";
import { countTwins } from "./count-twins.ts";
import { otherDice, twinOf } from "./twins.ts";
import { type Evidence, leakThrough } from "./wording.ts";

/** At what share of twins the paths that differ are counted, once a run has shown any, unless all viewers look. */
const COUNTED_SHARE = 0.1;

/** A twin of the present state must tell its viewer the same: who is active, what is legal, and why a move is refused. */
export function assertPositionKeepsSecrets(context: InspectionContext): void {
  const { trial, game, viewers, random, secrets } = context;
  for (const viewer of trial.outcome ? [] : viewers) {
    if (viewer === "all" || (viewer === "public" && game.imagine)) continue;
    const isImagined = typeof viewer === "number" && game.imagine !== undefined;
    const state = isImagined
      ? imagineFrom(game, trial.state, viewer, random)
      : twinOf(context, trial.state, trial.steps.length, viewer);
    if (!state) continue;
    const stream = otherDice(random);
    const open = (twin: object): Referee => new Referee(game, trial.players, twin, stream);
    const first = open(state);
    if (isImagined) assertPossible(context, viewer, first.working);
    const leakIn = (twin: object) => leakOf(context, viewer, twin === state ? first : open(twin));
    const leak = leakBetween(context, viewer, trial.state, state, leakIn);
    if (leak) context.flag(leak);
    // What has been counted so far must not change the dice of the next viewer, or a fault could not be found again.
    const dice = otherDice(random);
    const isCounted =
      !isImagined || viewers.includes("public") || secrets.paths.size === 0 || dice.float() < COUNTED_SHARE;
    if (typeof viewer !== "number" || !isCounted) continue;
    countTwins(context, viewer, state, isImagined ? imagineFrom(game, trial.state, viewer, dice) : undefined);
  }
}

function leakOf({ trial, probes }: InspectionContext, viewer: Viewer, twin: Referee): Violation | undefined {
  const { working } = twin;
  const through = (source: string, evidence: Evidence): Violation =>
    leakThrough(viewer, source, evidence, trial.state, working.state);
  if (!sameJson(trial.active.toSorted(), working.active.toSorted())) {
    return through("who is to act", {
      here: `active is ${quote(trial.active)}`,
      there: `it is ${quote(working.active)}`,
    });
  }
  if (typeof viewer !== "number") return undefined;
  const isExact = ({ type }: Tagged): boolean => !trial.game.hinted?.includes(type);
  const odd =
    trial.active.includes(viewer) &&
    oddCommand(trial.legal(viewer).filter(isExact), working.legal(viewer).filter(isExact));
  if (odd) {
    const [here, there] = odd.isInFirst ? ["is", "is not"] : ["is not", "is"];
    return through("its legal commands", { here: `${odd.command} ${here} legal`, there: `it ${there}` });
  }
  for (const { move, refusal } of probes) {
    if (move.player !== viewer || refusal === NO_ANSWER || refusal?.code === "invalid-command") continue;
    const verdict = unlessItThrows(() => twin.judge(viewer, move.command));
    const other = verdict?.ok === false ? verdict.refusal : undefined;
    if (!verdict || sameJson(refusal, other)) continue;
    return through("a refusal", {
      here: `${quote(move.command)} is ${answerOf(refusal)}`,
      there: `it is ${answerOf(other)}`,
      advice: `Asking costs ${nameOf(viewer)} nothing, so refuse may depend only on its view.`,
      attempt: move,
    });
  }
}

function answerOf(refusal: Refusal | undefined): string {
  return refusal ? `refused (${refusal.code}) with ${quote(refusal.message)}` : "accepted";
}
