import { isArrow, type SeatController } from "@turnlog/presenter";
import type { KeyHelp } from "../widgets/help.tsx";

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

export function signOf(key: string): string {
  return SIGNS[key] ?? key;
}

/** Does what a key does, and says whether the browser should leave it alone. */
export function pressKey(seat: SeatController, key: string): boolean {
  const { draft, controls, host } = seat;
  const name = NAMES[key] ?? ([...key].length === 1 ? key : undefined);
  if (key === "u" && seat.mayUndo) seat.undo();
  else if (key === "p" && controls?.clock) controls.toggleClock();
  else if (key === "Escape") seat.takeBack();
  else if (name !== undefined && host.screen.snapshot.isBehind) host.screen.skipAhead();
  else if (key === "Enter" && draft.form) draft.confirm();
  else if (name !== undefined && controls && seat.player !== undefined && !draft.form) {
    controls.press(name);
    return isArrow(name) || controls.prompt?.actions.some((action) => action.key === name) === true;
  } else return false;
  return true;
}

/** The game's keys at this moment, then the page's. */
export function keyHelpOf({ controls, mayUndo }: SeatController): KeyHelp[] {
  const actions = controls?.prompt?.actions ?? [];
  const keysFor = (label: string): string =>
    actions.flatMap((action) => (action.label === label ? signOf(action.key) : [])).join(" ");
  const help: (KeyHelp | false | undefined)[] = [
    ...Array.from(new Set(actions.map(({ label }) => label)), (label): KeyHelp => [keysFor(label), label]),
    controls?.cursor && ["← ↑ → ↓", "move the cursor"],
    ["Tab", "go from button to button, and from card to card"],
    ["Esc", "take back what is picked"],
    [":", "all moves"],
    mayUndo && ["u", "undo"],
    controls?.clock && ["p", "start or stop the game's clock"],
  ];
  return help.filter((row) => !!row);
}
