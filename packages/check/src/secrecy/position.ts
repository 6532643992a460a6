import { quote, sameJson } from "@turnlog/base";
import type { Refusal, Tagged, Viewer } from "@turnlog/engine";
import { Referee } from "@turnlog/engine/internal";
import { nameOf, type Observation } from "../inspect/observation.ts";
import { assertPossible, imagineFrom, oddCommand } from "../laws/imagine.ts";
import { Violation } from "../laws/laws.ts";
import { countTwins } from "./count-twins.ts";
import { otherDice, twinOf, unlessItThrows } from "./twins.ts";
import { describeWorlds } from "./wording.ts";

/** At what share of twins the paths that differ are counted, once a run has shown any, unless all viewers look. */
const COUNTED_SHARE = 0.1;

/** A twin of the present state must tell its viewer the same: who is active, what is legal, and why a move is refused. */
export function assertPositionKeepsSecrets(observation: Observation): void {
  const { trial, game, viewers, random, secrets } = observation;
  for (const viewer of trial.outcome ? [] : viewers) {
    if (viewer === "all" || (viewer === "public" && game.imagine)) continue;
    const isImagined = typeof viewer === "number" && game.imagine !== undefined;
    const state = isImagined
      ? imagineFrom(game, trial.state, viewer, random)
      : twinOf(observation, trial.state, trial.steps.length, viewer);
    if (!state) continue;
    const twin = new Referee(game, trial.players, state, otherDice(random));
    if (isImagined) assertPossible(observation, viewer, twin.working);
    const leak = leakOf(observation, viewer, twin);
    if (leak) observation.flag(leak);
    // What has been counted so far must not change the dice of the next viewer, or a fault could not be found again.
    const dice = otherDice(random);
    const isCounted =
      !isImagined || viewers.includes("public") || secrets.paths.size === 0 || dice.float() < COUNTED_SHARE;
    if (typeof viewer !== "number" || !isCounted) continue;
    countTwins(observation, viewer, state, isImagined ? imagineFrom(game, trial.state, viewer, dice) : undefined);
  }
}

function leakOf({ trial, probes }: Observation, viewer: Viewer, twin: Referee): Violation | undefined {
  const { working } = twin;
  const tell = (source: string, here: string, there: string): string =>
    describeWorlds(viewer, source, { here, there }, trial.state, working.state);
  if (!sameJson(trial.active.toSorted(), working.active.toSorted())) {
    return new Violation(
      "secrecy",
      tell("who is to act", `active is ${quote(trial.active)}`, `it is ${quote(working.active)}`),
    );
  }
  if (typeof viewer !== "number") return undefined;
  const isExact = ({ type }: Tagged): boolean => !trial.game.hinted?.includes(type);
  const odd =
    trial.active.includes(viewer) &&
    oddCommand(trial.legal(viewer).filter(isExact), working.legal(viewer).filter(isExact));
  if (odd) {
    const [here, there] = odd.isInFirst ? ["is", "is not"] : ["is not", "is"];
    return new Violation("secrecy", tell("its legal commands", `${odd.command} ${here} legal`, `it ${there}`));
  }
  for (const { move, refusal } of probes) {
    if (move.player !== viewer || refusal?.code === "invalid-command") continue;
    const verdict = unlessItThrows(() => twin.judge(viewer, move.command));
    const other = verdict?.ok === false ? verdict.refusal : undefined;
    if (!verdict || sameJson(refusal, other)) continue;
    const message = tell("a refusal", `${quote(move.command)} is ${answerOf(refusal)}`, `it is ${answerOf(other)}`);
    const advice = `Asking costs ${nameOf(viewer)} nothing, so refuse may depend only on its view.`;
    return new Violation("secrecy", `${message}\n${advice}`, { attempt: move });
  }
}

function answerOf(refusal: Refusal | undefined): string {
  return refusal ? `refused (${refusal.code}) with ${quote(refusal.message)}` : "accepted";
}
