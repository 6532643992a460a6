import { InputError } from "@turnlog/base";
import type { Game, PlayResult, Tagged } from "@turnlog/engine";
import { isTagged, openGame, restoreSetup, Stream } from "@turnlog/engine/internal";
import type { Timeline } from "@turnlog/record";
import { asRecordTimeline, positionAfter, refereeAt } from "@turnlog/record/internal";

/** What to trace: a step of a record, or a command that is tried after it. */
export interface TraceRequest {
  /** Step 0 is the start. The one after the last is the command that ended the match by failing, if there is one. */
  readonly step: number;
  readonly command?: Tagged;
  /** Who tries the command. By default, the first active seat. */
  readonly player?: number;
}

/** One command in one position, or the start, ready to be decided by any copy of the game. */
export interface Decision {
  /** The state in which the command is sent. */
  readonly before?: object;
  readonly player?: number;
  readonly command?: Tagged;
  /** Whether the record says how it came out. */
  readonly isRecorded: boolean;
  decide(game: Game): PlayResult | undefined;
}

export function decisionOf(timeline: Timeline, { step, command, player }: TraceRequest): Decision {
  const { ending } = timeline.record;
  if (command) return tried(timeline, step, command, player);
  if (step === timeline.length + 1 && ending?.player !== undefined && ending.command !== undefined) {
    return tried(timeline, timeline.length, ending.command, ending.player);
  }
  asRecordTimeline(timeline).record.assertStep(step, 0);
  if (step === 0) return start(timeline);
  const recorded = timeline.step(step);
  return {
    before: timeline.stateAt(step - 1),
    player: recorded.player,
    command: recorded.command,
    isRecorded: true,
    decide: (game) => refereeAt({ ...positionAfter(timeline, step - 1), game }).replay(recorded),
  };
}

function tried(timeline: Timeline, after: number, input: unknown, sender: number | undefined): Decision {
  const position = positionAfter(timeline, after);
  if (sender !== undefined && sender >= position.players) {
    throw new InputError(`There is no seat ${sender}: the seats are 0 to ${position.players - 1}.`);
  }
  const player = sender ?? refereeAt(position).working.active[0] ?? 0;
  return {
    before: position.state,
    player,
    command: isTagged(input) ? input : undefined,
    isRecorded: false,
    decide: (game) => refereeAt({ ...positionAfter(timeline, after), game }).play(after + 1, player, input),
  };
}

function start(timeline: Timeline): Decision {
  const { setup, bases } = asRecordTimeline(timeline);
  return {
    isRecorded: true,
    decide: (game) => void openGame(game, restoreSetup(game, setup), new Stream(bases[0].seed)),
  };
}
