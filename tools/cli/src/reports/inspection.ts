import type { Change } from "@turnlog/base";
import { type Narration, narrate, seatStyle, type Viewer } from "@turnlog/engine";
import type { Timeline } from "@turnlog/record";
import { briefly } from "@turnlog/record/internal";
import { Option } from "commander";
import { tone } from "../output.ts";
import { number } from "./numbers.ts";
import { table } from "./table.ts";

const ROWS_AT_EACH_END = 50;

/** The flag that turns `abridgedTable` off. */
export function allFlag(): Option {
  return new Option("--all", `print every line of a long list, not only its first and last ${ROWS_AT_EACH_END}`);
}

/** A table of items. Unless `all`, a long one loses its middle, for which no rows are made. */
export function abridgedTable<Item>(
  items: readonly Item[],
  rowOf: (item: Item) => string[],
  { all = false, align = "" }: { all?: boolean; align?: string },
): string[] {
  const omitted = items.length - 2 * ROWS_AT_EACH_END;
  if (all || omitted <= 1) return table(items.map(rowOf), align);
  const lines = table(items.toSpliced(ROWS_AT_EACH_END, omitted).map(rowOf), align);
  const gap = `… ${number(omitted)} more; --all prints them`;
  return lines.toSpliced(ROWS_AT_EACH_END, 0, tone.quiet(gap));
}

/** A step in the game's words. */
export function narrateStep(timeline: Timeline, step: number, viewer?: Viewer): Narration {
  return narrate(timeline.game, timeline.stateAt(step - 1), timeline.step(step), viewer);
}

/** Who sent a step's command, and what it was: "Blue: Move Hero to (3, 4)". */
export function commandText({ game }: Timeline, { player, command }: Narration): string {
  return `${seatStyle(game, player).name}: ${command ?? "(hidden)"}`;
}

/** A whole step on one line. */
export function stepText(timeline: Timeline, step: number, viewer?: Viewer): string {
  if (step === 0) return tone.quiet("the start");
  const narration = narrateStep(timeline, step, viewer);
  const events = narration.events.map(({ text }) => text).join(" ");
  return `${tone.quiet(`${commandText(timeline, narration)} →`)} ${tone.plain(events)}`;
}

/** "500 → 410". */
export function changeText({ before, after }: Pick<Change, "before" | "after">): string {
  return `${tone.bad(briefly(before))} → ${tone.good(briefly(after))}`;
}

/** A line for each change. */
export function changeTable(changes: readonly Change[], { all }: { all?: boolean }): string[] {
  const rowOf = (change: Change): string[] => ["", tone.plain(change.path), changeText(change)];
  return abridgedTable(changes, rowOf, { all });
}

/** JSON has no `undefined`, and programs are better off without keys that come and go. */
export function changeAsJson({ path, before, after }: Change): object {
  return { path, before: before ?? null, after: after ?? null };
}
