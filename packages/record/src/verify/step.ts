import { changesBetween, copy, sameJson } from "@turnlog/base";
import type { Game, Step } from "@turnlog/engine";
import { EndlessStepError, Referee, Stream } from "@turnlog/engine/internal";
import { asRecordTimeline } from "../record-timeline.ts";
import type { Timeline } from "../timeline.ts";
import { briefly, endless, type Finding, fieldFindings, thrownFinding } from "./difference.ts";
import { compareEvents } from "./events.ts";
import { compareDraws } from "./start.ts";

/** A step that now emits so many times its recorded events, and at least so many, is taken to loop for ever. */
const ENDLESS = { factor: 100, events: 20_000 };

/** Where a record stood when a command came. */
export interface VerifiedState {
  readonly game: Game;
  readonly players: number;
  readonly state: object;
  readonly stream: Stream;
}

/** The recorded state and dice after a step. */
export function positionAfter(timeline: Timeline, step: number): VerifiedState {
  const state = timeline.stateAt(step);
  const base = asRecordTimeline(timeline).baseAt(step);
  const stream = new Stream(base.seed, base.step === step ? base.draws : timeline.step(step).draws);
  return { game: timeline.game, players: timeline.record.header.names.length, state, stream };
}

/** A referee for a copy of the position, so that nothing decided today reaches the next step. */
export function refereeAt({ game, players, state, stream }: VerifiedState): Referee {
  return new Referee(game, players, copy(state), stream);
}

/** Decides a recorded command anew. `after` is the recorded state after it. */
export function verifyStep(position: VerifiedState, step: Step, after: object, stateOnly: boolean): Finding[] {
  const drawsBefore = position.stream.draws;
  try {
    const referee = refereeAt(position);
    referee.maxEvents = Math.max(ENDLESS.events, ENDLESS.factor * step.events.length);
    const result = referee.replay(step);
    if (!result.ok) {
      const { refusal } = result;
      const message = `${briefly(step.command)} is now refused (${refusal.code}): ${refusal.message}`;
      return [{ kind: "refusal", path: "command", recorded: step.command, now: refusal, message }];
    }
    const { events } = result.step;
    const { state } = referee.working;
    const draws = compareDraws("The step", drawsBefore, step.draws, position.stream.draws);
    if (sameJson(step.events, events)) return [...mutations(after, state), ...draws];
    if (!stateOnly) return [...compareEvents(step.events, events), ...draws];
    return [
      ...fieldFindings("state", { root: ["state"], subject: "The state after it" }, copy(after), state),
      ...draws,
    ];
  } catch (error) {
    const finding = thrownFinding("command", `on ${briefly(step.command)}`, step.command, error);
    return [error instanceof EndlessStepError ? endless(finding) : finding];
  }
}

// The same events must give the same state, unless a rule wrote to it behind their back.
function mutations(recorded: object, now: object): Finding[] {
  if (sameJson(recorded, now)) return [];
  return changesBetween({ state: recorded }, { state: now }).map(({ path, before, after }) => ({
    kind: "mutation",
    path,
    recorded: copy(before ?? null),
    now: after ?? null,
    message: `The events leave ${path} at ${briefly(before)}, but a rule makes it ${briefly(after)} without one.`,
  }));
}
