import type { Timeline } from "turnlog/record";
import type { Viewpoint } from "../replay/viewpoint.ts";
import type { Shell } from "../terminal/screen.ts";
import type { Foreground } from "../widgets/dialog.ts";

/** What the debugger's tools work with. */
export interface Bench {
  readonly viewpoint: Viewpoint;
  readonly foreground: Foreground;
  readonly shell: Shell;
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
export function withTimeline({ viewpoint, foreground }: Bench, job: (timeline: Timeline) => void): void {
  const { timeline } = viewpoint.reel;
  if (timeline) job(timeline);
  else foreground.complain("That needs the record's game. Name its file with --game PATH.");
}
