import { quote } from "@turnlog/base";
import type { Action, Controls, Point, Selection } from "@turnlog/engine";
import { lensOf } from "@turnlog/engine/internal";
import { type InspectionContext, seatsAmong } from "../inspect/context.ts";
import { Violation } from "../laws/laws.ts";
import { present } from "./member.ts";
import { CursorShape, PromptShape } from "./shapes.ts";

const PRESSES = 4;
const NAMED_KEYS = [
  "enter",
  "space",
  "tab",
  "left",
  "right",
  "up",
  "down",
  "pageup",
  "pagedown",
  "home",
  "end",
  "backspace",
];
const TAKEN_KEYS: Readonly<Record<string, string>> = { u: "undo", ":": "the menu", "?": "help" };

/** Presses a few keys for each seat that is to act, as far as they select and move without sending a command. */
export function assertControls(context: InspectionContext): void {
  const { trial, game, viewers, random, flag } = context;
  const { controls } = game;
  for (const player of seatsAmong(viewers)) {
    const legal = trial.legal(player);
    if (!controls || legal.length === 0) continue;
    const view = lensOf(game, player).state(trial.state);
    const use = { member: "controls", viewer: player };
    const grid =
      controls.cursor && present(context, use, undefined, () => game.scene?.(view, player, [], () => view))?.grid;
    let cursor: Point = present(
      context,
      use,
      CursorShape,
      () => controls.cursor?.(view, player, legal) ?? { x: 0, y: 0 },
    );
    let selection: Selection = {};
    for (let presses = 0; presses <= PRESSES; presses++) {
      const input = { view, player, legal, cursor, selection };
      const where = presses > 0 ? { cursor: grid && cursor, selection } : undefined;
      const { actions } = present(context, { ...use, input: where }, PromptShape, () => controls.prompt(input));
      const fault = faultOfKeys(controls, actions, presses === 0);
      if (fault) flag(new Violation("keys", `For seat ${player}${where ? ` and ${quote(where)}` : ""}, ${fault}.`));
      const onward = actions.filter((action) => !action.command && (action.select || action.cursor));
      if (grid && (onward.length === 0 || random.float() < 0.5)) {
        cursor = { x: random.int(0, grid.width - 1), y: random.int(0, grid.height - 1) };
      } else if (onward.length > 0) {
        const action: Action = random.pick(onward);
        [cursor, selection] = [action.cursor ?? cursor, action.select ?? selection];
      } else break;
    }
  }
}

function faultOfKeys(
  { cursor, clock }: Controls,
  actions: readonly Action[],
  isFirstPrompt: boolean,
): string | undefined {
  if (actions.length === 0 && isFirstPrompt && !cursor && !clock) return "no key does anything, though it is to act";
  const labels = new Map<string, string>(Object.entries(clock ? { ...TAKEN_KEYS, p: "the clock" } : TAKEN_KEYS));
  for (const { key, label } of actions) {
    if (key === undefined || key === null || key === "") return `the action ${quote(label)} has no key`;
    const isKey = typeof key === "string" && (NAMED_KEYS.includes(key) || /^(ctrl\+)?\S$/u.test(key));
    if (!isKey) return `the action ${quote(label)} is on ${quote(key)}, which is not a key that can be pressed`;
    if (labels.has(key))
      return `the key ${quote(key)} is bound twice: to ${quote(labels.get(key))} and to ${quote(label)}`;
    labels.set(key, label);
  }
}
