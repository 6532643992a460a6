import type { Timeline } from "@turnlog/record";
import type { Host, Notices } from "../host.ts";
import type { Viewpoint } from "../replay/viewpoint.ts";

/** What the debugging tools work with. */
export interface ToolContext {
  readonly viewpoint: Viewpoint;
  readonly notices: Notices;
  readonly host: Host;
}

/** A tool whose findings depend on the record and on who is looking. */
export interface Tool {
  /** Drops what it has found, which no longer holds or may no longer be seen, and looks again. */
  restart(): void;
  /** Takes in the steps that a followed record has gained. */
  catchUp?(): void;
  close(): void;
}

/** Does something that needs states, or says why there are none. */
export function withTimeline({ viewpoint, notices }: ToolContext, job: (timeline: Timeline) => void): void {
  const { timeline } = viewpoint.opened;
  if (timeline) job(timeline);
  else notices.complain("That needs the record's game. Name its file with --game PATH.");
}
