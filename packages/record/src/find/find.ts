import { narrateAndFold } from "@turnlog/engine/internal";
import { Playhead } from "../inspect/playhead.ts";
import { collect, HIDDEN, inspectionLens, type Scan, type ScanOptions, scanSteps } from "../inspect/scan.ts";
import type { Timeline } from "../timeline.ts";
import { Condition } from "./expression.ts";
import { type Facts, VARIABLES } from "./facts.ts";

const USES_VARIABLE = new RegExp(`\\b(${VARIABLES.join("|")})(\\.[A-Za-z_]|\\[|\\)|\\s*[-+*/%<>=!]|\\s+in\\s*\\[)`);

/**
 * The steps where a CEL expression holds, over `state`, `before`, `command`, `events`, `player` and `step`.
 * Throws an `InputError` if it is mistyped, or names a field that never exists.
 */
export function findSteps(timeline: Timeline, expression: string): number[] {
  return collect(scanExpression(timeline, expression));
}

/** `findSteps`, in slices. That a field never exists is known only in the last of them. */
export function* scanExpression(timeline: Timeline, text: string, options: ScanOptions = {}): Scan<number> {
  const condition = new Condition(timeline.game, text);
  yield* scanCondition(timeline, condition, options);
  condition.assertFieldsExist();
}

/** The same, for a condition that other timelines may share. It leaves `assertFieldsExist` to the caller. */
export function* scanCondition(timeline: Timeline, condition: Condition, { viewer }: ScanOptions = {}): Scan<number> {
  const lens = inspectionLens(timeline, viewer);
  const playhead = new Playhead(timeline);
  const needsState = condition.reads("state", "before");
  // Folding a second state a step behind is cheaper than copying the first at every step.
  const trailing = condition.reads("before") ? new Playhead(timeline) : undefined;

  const start: Facts = { state: lens.state(playhead.state), step: 0 };
  yield* scanSteps(
    timeline,
    (step, found) => {
      if (needsState) playhead.advance(step);
      const facts: Facts = {
        state: needsState ? lens.state(playhead.state) : start.state,
        step: step.step,
        before: trailing && lens.state(trailing.state),
        command: lens.seesCommandOf(step.player) ? step.command : HIDDEN,
        events: lens.events(step.events),
        player: step.player,
      };
      if (condition.holds(facts)) found.push(step.step);
      trailing?.advance(step);
    },
    condition.holds(start) ? [0] : [],
  );
}

/** The steps whose lines in the log, or whose command or event types, contain a text in any case. */
export function* scanText(timeline: Timeline, text: string, { viewer }: ScanOptions = {}): Scan<number> {
  const lens = inspectionLens(timeline, viewer);
  const wanted = text.toLowerCase();
  const playhead = new Playhead(timeline);
  yield* scanSteps<number>(timeline, (step, found) => {
    const { command, events } = narrateAndFold(timeline.game, playhead.state, step, viewer);
    playhead.rebase(step.step);
    const lines = [...events.map((event) => event.text), ...lens.events(step.events).map((event) => event.type)];
    if (command !== undefined) lines.push(command, step.command.type);
    if (lines.some((line) => line.toLowerCase().includes(wanted))) found.push(step.step);
  });
}

/** Whether what was typed into a search is meant as an expression, right or wrong, rather than as plain text. */
export function looksLikeExpression(query: string): boolean {
  return USES_VARIABLE.test(query) || /[=!<>]=|&&|\|\||\w\.\w+\s*[<>(]/.test(query);
}
