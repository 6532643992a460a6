import { InputError, messageOf, returnsWithin } from "@turnlog/base";
import { type Match, type Outcome, RuleError, startMatch } from "@turnlog/engine";
import { isTagged } from "@turnlog/engine/internal";
import { formatRecord } from "../format/encode.ts";
import type { Ending } from "../format/lines.ts";
import { asRecordTimeline, openTimeline, type RecordTimeline } from "../record-timeline.ts";
import type { Timeline } from "../timeline.ts";
import { briefly } from "./difference.ts";
import { DEFAULT_STEP_TIMEOUT_MS, describeHang, verify } from "./verify.ts";

/** A record as today's rules would have written it, or the step at which they cannot. */
export type Renewal =
  | { readonly ok: true; readonly content: string; readonly outcome: Outcome | undefined }
  | { readonly ok: false; readonly step: number; readonly reason: string };

/** Plays a record's commands again from its setup and seed. Names, notes, forks and departures carry over. */
export function renew(timeline: Timeline, stepTimeoutMs: number = DEFAULT_STEP_TIMEOUT_MS): Renewal {
  const recorded = asRecordTimeline(timeline);
  const { game, record, setup, bases } = recorded;
  const { ending } = record;
  if (!ending) return { ok: false, step: record.length, reason: "The record is cut off, or is still being written." };
  let step = 0;
  // Today's rules may lead to a state that the record never had, and loop there.
  const inTime = (job: () => void): void => {
    if (!returnsWithin(stepTimeoutMs, job)) throw new InputError(describeHang(stepTimeoutMs));
  };
  try {
    const options = { seed: bases[0].seed, setup: setup.setupInput ?? setup.setup, names: record.header.names };
    let match = goOn(startMatch(game, options), recorded, 0);
    for (step = 1; step <= record.length; step++) {
      inTime(() => playStep(match, recorded, step));
      match = goOn(match, recorded, step);
    }
    step = record.length;
    inTime(() => playFailedCommand(match, ending));
    const content = formatRecord(match, endingToday(match, ending));
    const renewed = openTimeline(game, { file: record.file, content });
    const [fault] = verify(renewed, { stepTimeoutMs }).differences;
    return fault
      ? { ok: false, step: fault.step, reason: fault.message }
      : { ok: true, content, outcome: renewed.record.ending?.outcome };
  } catch (error) {
    if (error instanceof InputError || error instanceof RuleError) return { ok: false, step, reason: messageOf(error) };
    throw error;
  }
}

function playStep(match: Match, timeline: RecordTimeline, step: number): void {
  const { player, command, input = command, note } = timeline.step(step);
  const refusal = match.refusal(player, input);
  if (refusal) throw new InputError(`${briefly(input)} is now refused (${refusal.code}): ${refusal.message}`);
  // A `resign` that was played for a seat must keep the reason why it left.
  const leaving = timeline.record.departures.find(
    (left) => left.step === step && left.player === player && !left.standIn,
  );
  if (leaving && match.game.resign?.type === command.type) match.leave(leaving);
  else match.play(player, input, { note });
}

/** Does what the record did between a step and the next: new dice, and bots that stand in. */
function goOn(played: Match, timeline: RecordTimeline, step: number): Match {
  const base = timeline.baseAt(step);
  const drawsBefore = step === 0 ? timeline.bases[0].draws : timeline.step(step).draws;
  const isReseeded = base.step === step && (base.seed !== played.seed || base.draws !== drawsBefore);
  const match = isReseeded ? played.fork({ seed: base.seed }) : played;
  for (const left of timeline.record.departures) if (left.step === step && left.standIn) match.leave(left);
  return match;
}

/** A command that threw is played if it now can be. */
function playFailedCommand(match: Match, { end, player, command }: Ending): void {
  if (end === "error" && player !== undefined && isTagged(command)) match.play(player, command);
}

/** A forfeit stands while the game goes on. */
function endingToday(match: Match, ending: Ending): Ending | undefined {
  const { end, player, command } = ending;
  if (end !== "forfeit" || match.outcome) return undefined;
  const isAccepted = player !== undefined && isTagged(command) && !match.refusal(player, command);
  return isAccepted ? { ...ending, command: undefined } : ending;
}
