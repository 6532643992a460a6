import { counted, InputError } from "@turnlog/base";
import { openGame, restoreSetup, Stream } from "@turnlog/engine/internal";
import type { RecordTimeline } from "../record-timeline.ts";
import { type Finding, fieldFindings, thrownFinding } from "./difference.ts";

/** Starts the match anew from its setup and seed, and compares that with its header. */
export function verifyStart(timeline: RecordTimeline): Finding[] {
  const { game, record } = timeline;
  const { seed, draws, state } = timeline.bases[0];
  try {
    const stream = new Stream(seed);
    const { players, state: first } = openGame(game, restoreSetup(game, timeline.setup), stream);
    return [
      ...compareSeats(record.header.names.length, players),
      ...fieldFindings("start", { root: ["state"], subject: "The first state" }, state, first),
      ...compareDraws("The start", 0, draws, stream.draws),
    ];
  } catch (error) {
    const recorded = record.header.setup ?? null;
    if (!(error instanceof InputError)) return [thrownFinding("state", "as the match starts", state, error)];
    const message = `The setup is now refused. ${error.message}`;
    return [{ kind: "setup", path: "setup", recorded, now: { error: error.message }, message }];
  }
}

/** Compares where the random stream stands after something that began with it at `from`. */
export function compareDraws(subject: string, from: number, recorded: number, now: number): Finding[] {
  if (recorded === now) return [];
  const message = `${subject} took ${counted(recorded - from, "random draw")}, and now takes ${now - from}.`;
  return [{ kind: "draws", path: "draws", recorded, now, message }];
}

function compareSeats(recorded: number, now: number): Finding[] {
  if (recorded === now) return [];
  const message = `The setup had ${counted(recorded, "seat")}, and now has ${now}.`;
  return [{ kind: "setup", path: "players", recorded, now, message }];
}
