import { quote } from "@turnlog/base";
import type { Game, Tagged, Viewer } from "@turnlog/engine";
import { isKitState, openQuestion } from "@turnlog/kit/internal";
import { nameOf } from "../inspect/context.ts";
import { Violation } from "../laws/laws.ts";
import { cluesBetween } from "./reveals.ts";
import type { TwinBranch } from "./twins.ts";

const PENDING = "flow.pending";

/**
 * On the kit, every view shows who is asked what, so a question that only the holder of a card gets is no leak by the
 * law, though it gives the card away. `told` are the first events that differ between a step and its twin.
 */
export function questionLeak(
  game: Game,
  viewer: Viewer,
  branches: readonly TwinBranch[],
  told: readonly (Tagged | undefined)[],
): Violation | undefined {
  if (cluesBetween(game, told[0], told[1]).length === 0) return undefined;
  const [here, there] = branches.map(questionIn);
  if (here === there || ![here, there].some((asked, index) => asked && told[index]?.type === PENDING)) return undefined;
  const lines = [
    `Who is asked tells ${nameOf(viewer)} a secret.`,
    `  In this match, ${here ?? "nobody is asked"}.`,
    `  With other secrets, it is told the same until then, but ${there ?? "nobody is asked"}.`,
    `Ask in both cases, with a way to decline or, if it is meant to know, list "${PENDING}" in reveals.`,
  ];
  return new Violation("who-is-asked", lines.join("\n"));
}

function questionIn({ after, active }: TwinBranch): string | undefined {
  const question = isKitState(after) ? openQuestion(after) : undefined;
  return question && `seat ${active.join(" and ")} is asked ${quote(question.name)}`;
}
