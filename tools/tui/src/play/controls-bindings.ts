import type { Action, Grid } from "@turnlog/engine";
import { ARROWS, type ControlsState } from "@turnlog/presenter";
import type { Binding } from "../widgets/bindings.tsx";

/** The arrow keys, in a game with a cursor. */
export function cursorBindings(controls: ControlsState, grid: Grid | undefined): Binding[] {
  if (!grid || !controls.cursor) return [];
  const act = (index: number): void => controls.moveCursor(Object.values(ARROWS)[index], grid);
  return [{ keys: Object.keys(ARROWS), aliases: ["h", "l", "k", "j"], label: "cursor", help: "move the cursor", act }];
}

/** A binding for each label among some actions. */
export function actionBindings(actions: readonly Action[], act: (action: Action) => void): Binding[] {
  return Array.from(new Set(actions.map(({ label }) => label)), (label) => {
    const group = actions.filter((action) => action.label === label);
    return { keys: group.map(({ key }) => key), label, help: label, act: (index) => act(group[index]) };
  });
}
