import { assertPlain, copy, sameJson } from "@turnlog/base";
import type { Outcome } from "@turnlog/engine";
import { assertSameAsEvents, foldInPlace, withoutLeavers } from "@turnlog/engine/internal";
import type { Ending } from "../format/lines.ts";
import type { Timeline } from "../timeline.ts";
import { briefly, type Finding, thrownFinding } from "./difference.ts";
import { refereeAt, type VerifiedState } from "./step.ts";

/** Holds the closing line to today's rules: its outcome, and whatever failed. */
export function verifyEnding(position: VerifiedState, ending: Ending, timeline: Timeline): Finding[] {
  return [...verifyOutcome(position, ending, timeline), ...retryFailure(position, ending)];
}

function verifyOutcome({ game, state }: VerifiedState, { end, outcome }: Ending, timeline: Timeline): Finding[] {
  // A forfeit's outcome is not the rules': by them the match was still going on.
  const recorded = end === "forfeit" ? null : essenceOf(outcome);
  try {
    const byRules = game.outcome(state);
    const now = essenceOf(byRules && withoutLeavers(byRules, timeline.record.departures, timeline.teams));
    if (sameJson(recorded, now)) return [];
    const spell = (value: Outcome | null): string => (value ? briefly(value) : "still open");
    const message = `The outcome was ${spell(recorded)}, and is now ${spell(now)}.`;
    return [{ kind: "outcome", path: "outcome", recorded, now, message }];
  } catch (error) {
    return [thrownFinding("outcome", "in outcome", recorded, error)];
  }
}

function essenceOf(outcome: Outcome | undefined): Outcome | null {
  if (!outcome) return null;
  const { winners, scores } = copy<Outcome>(outcome);
  return scores ? { winners, scores } : { winners };
}

function retryFailure(position: VerifiedState, { end, reason, player, command }: Ending): Finding[] {
  const recorded = { end, reason: reason ?? null, command: command ?? null };
  const changed = (now: unknown, verb: string): Finding[] => {
    const message = `${briefly(command)} failed after this step${reason ? ` (${reason})` : ""}, and is now ${verb}`;
    return [{ kind: "failed-command", path: "end", recorded, now, message }];
  };
  try {
    if (command === undefined || player === undefined) {
      if (end === "error") listMoves(position);
      return [];
    }
    const referee = refereeAt(position);
    // A command that failed is stored as it was sent.
    const result = referee.play(0, player, command);
    if (!result.ok) {
      const { code, message } = result.refusal;
      return end === "error" ? changed(result.refusal, `refused (${code}): ${message}`) : [];
    }
    const { events } = result.step;
    const folded = copy(position.state);
    foldInPlace(position.game, folded, events);
    assertSameAsEvents(referee.working.state, folded);
    assertPlain(referee.working.outcome ?? null, "outcome");
    return changed({ events }, "accepted.");
  } catch (error) {
    const doing = command === undefined ? "after this step" : `on the command after this step, ${briefly(command)}`;
    return [thrownFinding("end", doing, recorded, error)];
  }
}

// With no command to blame, what threw may have been `active` or `legal`.
function listMoves(position: VerifiedState): void {
  const { working } = refereeAt(position);
  for (const player of working.active) working.legal(player);
}
