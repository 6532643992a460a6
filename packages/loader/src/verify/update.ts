import { sameJson } from "@turnlog/base";
import { writeText } from "@turnlog/base/node";
import { describeOutcome, type Outcome } from "@turnlog/engine";
import type { Difference, Timeline } from "@turnlog/record";
import { isEndless, renew } from "@turnlog/record/internal";

/** A record was replaced, perhaps by one that ends otherwise; or it was kept, because of a step. */
export type Update =
  | { readonly isDone: true; readonly outcome?: { readonly before: string; readonly after: string } }
  | { readonly isDone: false; readonly step: number; readonly reason: string };

/** Replaces a record's file by what today's rules make of its commands, if they accept them all. */
export function updateFile(timeline: Timeline, differences: readonly Difference[], stepTimeoutMs?: number): Update {
  const loop = differences.find(isEndless);
  if (loop) return { isDone: false, step: loop.step, reason: loop.message };
  const renewal = renew(timeline, stepTimeoutMs);
  if (!renewal.ok) return { isDone: false, step: renewal.step, reason: renewal.reason };
  const { file, header, ending } = timeline.record;
  const { teams } = timeline;
  // Windows cannot rename over a file that is open.
  timeline.close();
  writeText(file, renewal.content, { force: true });
  if (sameJson(ending?.outcome, renewal.outcome)) return { isDone: true };
  const spell = (outcome: Outcome | undefined): string =>
    outcome ? describeOutcome(timeline.game, header.names, outcome, teams) : "The match is unfinished.";
  return { isDone: true, outcome: { before: spell(ending?.outcome), after: spell(renewal.outcome) } };
}
