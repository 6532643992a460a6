import { counted, printable, quote } from "@turnlog/base";
import type { Failure } from "./failure.ts";

/** Beyond these, the viewer is the better place to read. */
const SHOWN = { firstSteps: 5, lastSteps: 12, events: 8, changes: 20 };

type Tone = (text: string) => string;
type Tones = Readonly<Record<"plain" | "heading" | "bad" | "quiet", Tone>>;

const COLOURLESS: Tones = { plain: printable, heading: printable, bad: printable, quiet: printable };

/** A failure as lines for a person: the law, the steps as sentences, and what the last one changed. */
export function describeFailure(failure: Failure, tone: Tones = COLOURLESS): string[] {
  const { law, explanation, message, seed, setup, steps, originalSteps, attempt } = failure;
  const shrunk = originalSteps > steps ? `, shrunk from ${originalSteps.toLocaleString("en-US")}` : "";
  const where = attempt ? `At step ${steps + 1}` : steps === 0 ? "At the start" : `After step ${steps}`;
  return [
    tone.bad(`Broken law: ${law}`),
    tone.quiet(explanation),
    "",
    `${tone.heading(`${counted(steps, "step")}${shrunk}`)} ${tone.quiet(`(seed ${seed}, setup ${quote(setup)})`)}`,
    ...describeStory(failure, tone),
    ...(attempt ? [tone.plain(`  then ${attempt.text}`)] : describeChanges(failure, tone)),
    "",
    ...`${where}: ${message}`.split("\n").map(tone.bad),
  ];
}

/** What the last step changed, after a blank line. */
export function describeChanges({ steps, changes }: Pick<Failure, "steps" | "changes">, tone: Tones): string[] {
  const changed = changes.map(({ path, before, after }) => `  ${path}: ${quote(before)} → ${quote(after)}`);
  if (changed.length === 0) return [];
  return ["", tone.heading(`Step ${steps} changed`), ...atMost(SHOWN.changes, changed, "  ").map(tone.plain)];
}

/** The steps as numbered sentences. Of a long story, only the two ends. */
export function describeStory({ story }: Pick<Failure, "story">, tone: Tones): string[] {
  const width = String(story.length).length;
  const indent = " ".repeat(width + 6);
  const told = story.map(({ seat, command, events }, index) => [
    tone.plain(`  ${String(index + 1).padStart(width)}. ${seat}: ${command}`),
    ...atMost(
      SHOWN.events,
      events.map((event) => indent + event),
      indent,
    ).map(tone.quiet),
  ]);
  const hidden = told.length - SHOWN.firstSteps - SHOWN.lastSteps;
  if (hidden > 1) told.splice(SHOWN.firstSteps, hidden, [tone.quiet(`  … ${counted(hidden, "step")} …`)]);
  return told.flat();
}

function atMost(limit: number, lines: readonly string[], indent: string): readonly string[] {
  return lines.length <= limit + 1 ? lines : [...lines.slice(0, limit), `${indent}… and ${lines.length - limit} more`];
}
