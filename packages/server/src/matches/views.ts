import type { SeatView } from "@turnlog/client";
import { seatViewOf } from "@turnlog/client/internal";
import type { Viewer } from "@turnlog/engine";
import type { OpenMatch } from "./open-match.ts";

export function positionOf({ revision, match }: OpenMatch): { revision: number; step: number } {
  return { revision, step: match.stepCount };
}

/** What `view` answers. */
export function viewOf(open: OpenMatch, viewer: Viewer): SeatView & { revision: number } {
  return { revision: open.revision, ...seatViewOf(open.match, viewer, open.forfeit) };
}

/** The same at an earlier revision, or nothing if its last step has been taken back since. */
export function viewAt(open: OpenMatch, viewer: Viewer, revision: number, step: number): SeatView | undefined {
  if (revision === open.revision) return viewOf(open, viewer);
  if (open.lastStepStandingSince(revision) < step) return undefined;

  return seatViewOf(open.match.fork({ at: step }), viewer);
}
