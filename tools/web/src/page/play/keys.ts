import { sameJson } from "@turnlog/base";
import type { Action } from "@turnlog/engine";
import { ARROWS } from "@turnlog/presenter";

/** The page leaves Tab to move the focus, so a game's `tab` is on this key. */
const TAB_STAND_IN = ".";

const NAMES: Readonly<Record<string, string>> = {
  Enter: "enter",
  " ": "space",
  [TAB_STAND_IN]: "tab",
  ArrowLeft: "left",
  ArrowRight: "right",
  ArrowUp: "up",
  ArrowDown: "down",
};

const SIGNS: Readonly<Record<string, string>> = {
  enter: "Enter",
  space: "Space",
  tab: TAB_STAND_IN,
  left: "←",
  right: "→",
  up: "↑",
  down: "↓",
};

/** A key as games name it, or `undefined` if none can have it. */
export function keyNameOf(key: string): string | undefined {
  return NAMES[key] ?? ([...key].length === 1 ? key : undefined);
}

export function signOf(key: string): string {
  return SIGNS[key] ?? key;
}

export function isArrow(key: string): boolean {
  return Object.hasOwn(ARROWS, key);
}

/** The actions that get a button. Of several keys that do the same thing under one label, only the first does. */
export function actionsWithButtons(actions: readonly Action[]): Action[] {
  const effectOf = ({ label, command, select, cursor }: Action): unknown => [label, command, select, cursor];
  return actions
    .filter(({ keyOnly }) => !keyOnly)
    .filter((action, index, all) => all.findIndex((other) => sameJson(effectOf(other), effectOf(action))) === index);
}
