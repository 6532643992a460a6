import { type Change, changesByItem, copy } from "@turnlog/base";
import { describeCommand, type Game, type Match, resumeMatch, type Tagged } from "@turnlog/engine";
import { foldInPlace, lensOf, narrateAndFold, parseCommand } from "@turnlog/engine/internal";
import { formatRecordIfPossible } from "@turnlog/record/internal";
import { explain, type Law } from "./laws/laws.ts";
import type { Sandbox, Task } from "./sandbox/sandbox.ts";
import type { RunFinding, ScriptedMove, Start } from "./script.ts";

/** A step of a failing match, in the game's words. */
export interface FailureStep {
  /** The name of the seat. */
  readonly seat: string;
  /** What it sent. */
  readonly command: string;
  /** What came of it, a sentence for each event. */
  readonly events: readonly string[];
}

/** A broken law, and a legal match that breaks it. */
export interface Failure {
  /** The law's name. */
  readonly law: Law;
  /** The law in plain words. */
  readonly explanation: string;
  /** What went wrong in this match. */
  readonly message: string;
  /** The stack of what the game threw, if it did. */
  readonly stack?: string;
  /** The seed of the match. */
  readonly seed: string;
  /** The setup of the match. */
  readonly setup: unknown;
  /** How many steps the match has. A command that threw, hung or was only asked about is not a step. */
  readonly steps: number;
  /** How many steps it had before it was shrunk. */
  readonly originalSteps: number;
  /** The steps in words. */
  readonly story: readonly FailureStep[];
  /** The command after the last step that showed the fault, if it took one. */
  readonly attempt?: { readonly player: number; readonly command: Tagged; readonly text: string };
  /** What the last step's events changed in the state. */
  readonly changes: readonly Change[];
  /** The match as the text of a record. There is none if the match could not start, or passes a record's limits. */
  readonly record?: string;
}

type Narration = Pick<Failure, "story" | "attempt" | "changes" | "record">;

/** Puts a finding into words and a record. Only `reduce` and the game's wording run, so a broken rule cannot interfere. */
export async function failureOf(
  game: Game,
  sandbox: Sandbox,
  finding: RunFinding,
  originalSteps: number,
): Promise<Failure> {
  const { law, message, stack, seed, setup, steps, start } = finding;
  const told = (teller: Game) => start && sandbox.run(tell(teller, finding, start)).catch(() => undefined);
  // If the wording or the view is itself what throws or hangs, the match is told without them.
  const wordless = { ...game, describe: undefined, describeCommand: undefined, view: undefined };
  const narration = (await told(game)) ?? (await told(wordless)) ?? { story: [], changes: [] };
  return {
    law,
    explanation: explain(law),
    message,
    stack,
    seed,
    setup,
    steps: steps.length,
    originalSteps,
    ...narration,
  };
}

function* tell(game: Game, finding: RunFinding, start: Start): Task<Narration> {
  const state = copy<object>(start.state);
  const story: FailureStep[] = [];
  let changes: Change[] = [];
  for (const step of finding.steps) {
    if (step === finding.steps.at(-1)) {
      const after = copy<object>(state);
      foldInPlace(game, after, step.events);
      changes = copy<Change[]>(changesByItem(state, after));
    }
    const { command = "", events } = narrateAndFold(game, state, step);
    story.push({ seat: start.names[step.player], command, events: events.map(({ text }) => text) });
    yield;
  }
  const move = finding.attempts.length === 1 ? finding.attempts[0] : undefined;
  const inWords = ({ player, command }: ScriptedMove): string =>
    `${start.names[player]}: ${describeCommand(game, parseCommand(game, command), lensOf(game, "all").state(state))}`;
  const attempt = move?.command ? { ...move, text: inWords(move) } : undefined;
  return { story, attempt, changes, record: recordOf(game, finding, start, attempt) };
}

/** The match that a finding tells of. */
export function matchOf(game: Game, { seed, steps }: RunFinding, { state, draws, ...settings }: Start): Match {
  return resumeMatch(game, { ...settings, segments: [{ seed, draws, state, steps }] });
}

function recordOf(game: Game, finding: RunFinding, start: Start, attempt?: ScriptedMove): string | undefined {
  const { law, message, stage, steps } = finding;
  const match = matchOf({ ...game, active: () => [], outcome: () => undefined }, finding, start);
  // `verify` tries the closing line's command again, so it is named only if it throws, and never if it hangs.
  const threw = law === "no-throw" || (stage === "play" && law !== "no-hang" && !finding.isHang);
  const player = (attempt ?? steps.at(-1))?.player;
  return formatRecordIfPossible(match, {
    end: "error",
    reason: `${law}: ${message}`,
    player,
    command: threw ? attempt?.command : undefined,
  });
}
