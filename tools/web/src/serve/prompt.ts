import { canonicalJson, sameJson, valueAt } from "@turnlog/base";
import { type Action, type ControlsInput, type Match, type Point, type Prompt, sceneOf } from "@turnlog/engine";
import { type PromptReply, seatInputOf, type Target } from "@turnlog/presenter";

/** On a larger board, the cursor is not tried on every cell to find the legal ones. */
const MOST_CELLS = 625;

export const NO_PROMPT: PromptReply = { actions: [], targets: [], clickIsEnter: false };

/** The game's prompt for a seat whose turn it is, with the cells where a click would do something that is allowed. */
export function promptFor(
  match: Match,
  player: number,
  { cursor, selection }: Pick<ControlsInput, "cursor" | "selection">,
): PromptReply {
  const { game, state } = match;
  const { controls } = game;
  if (!controls) return NO_PROMPT;
  const input = { ...seatInputOf(match, player), selection };
  const promptAt = (cursor: Point): Prompt => controls.prompt({ ...input, cursor });
  const prompt = promptAt(cursor);
  const { width = 0, height = 0 } = (controls.cursor && sceneOf(game, state, player)?.grid) || {};
  if (width * height > MOST_CELLS) return { ...prompt, targets: [], clickIsEnter: true, describesCells: true };

  const cells = Array.from({ length: width * height }, (_, index) => {
    const place = { x: index % width, y: Math.floor(index / width) };
    const there = promptAt(place);
    const action = actionOn(place, there);
    return {
      place,
      action,
      text: there.text,
      effect: canonicalJson([action?.command ?? null, action?.select ?? null]),
    };
  });
  const counts = new Map<string, number>();
  for (const { effect } of cells) counts.set(effect, (counts.get(effect) ?? 0) + 1);
  const clickIsEnter = counts.size > 1;
  const describesCells = cells.some(({ text }) => !sameJson(text, prompt.text));
  const targets = cells.flatMap(({ place, action, effect }): Target[] => {
    const isAllowed = action && !(action.command && match.refusal(player, action.command));
    return clickIsEnter && isAllowed ? [{ ...place, isShared: counts.get(effect) !== 1 }] : [];
  });
  return { ...prompt, targets, clickIsEnter, describesCells };
}

/** What Enter does on a cell, or else a key whose command names that cell. */
function actionOn({ x, y }: Point, { actions }: Prompt): Action | undefined {
  const namesCell = ({ command }: Action): boolean => valueAt(command, ["x"]) === x && valueAt(command, ["y"]) === y;
  return actions.find(({ key }) => key === "enter") ?? actions.find(namesCell);
}
