import { InputError } from "@turnlog/base";
import { policyJudge } from "@turnlog/bots/internal";
import type { Viewer } from "@turnlog/engine";
import { readPolicy } from "@turnlog/loader";
import type { JudgeFor } from "@turnlog/presenter";
import type { Timeline } from "@turnlog/record";

/** Reads the file of `--policy`, and refuses at once one that cannot judge this match for this viewer. */
export function loadJudge(
  file: string | undefined,
  timeline: Timeline | undefined,
  viewer: Viewer,
): JudgeFor | undefined {
  if (file === undefined) return undefined;
  if (!timeline) throw new InputError("--policy needs the record's game. Name its file with --game PATH.");
  if (viewer === "public" && timeline.game.view) {
    throw new InputError(
      `The chances in ${timeline.game.name} depend on its secrets, so --policy cannot be used with --as public. Name a seat.`,
    );
  }
  const policy = readPolicy(file);
  const judgeFor: JudgeFor = (match) =>
    policyJudge(match.game, { teams: match.teams, state: match.stateAt(0) }, policy, file);
  judgeFor(timeline);
  return judgeFor;
}
