import type { Action } from "@turnlog/engine";
import { isArrow, type KeyControls } from "@turnlog/presenter";
import { type ReactNode, useEffect, useState } from "react";
import { signOf } from "./keys.ts";

const REPEAT_AFTER_MS = 250;

interface Props {
  readonly controls: KeyControls;
  readonly action: Action;
}

/**
 * The button for one of a game's keys. In real time it acts as the key does: when it goes down, and again while it is
 * held. A click would not do, since a browser makes none of a second finger's tap.
 */
export function ActionButton({ controls, action }: Props): ReactNode {
  const { key, label } = action;
  const clock = controls.clock?.clock;
  const beatMs = clock?.realTime ? clock.ms : undefined;
  const [isHeld, setHeld] = useState(false);
  useEffect(() => {
    if (!isHeld) return;
    const repeat = (): void => {
      // A pause is not ended by a finger that has stayed down.
      if (controls.clock?.isRunning) controls.press(key);
      timer = setTimeout(repeat, beatMs);
    };
    let timer = setTimeout(repeat, REPEAT_AFTER_MS);
    return () => clearTimeout(timer);
  }, [controls, key, beatMs, isHeld]);
  const sharesLabel = controls.buttons.some((other) => other !== action && other.label === label);
  return (
    <button
      type="button"
      className={beatMs === undefined ? "move action" : "move action real-time"}
      aria-label={isArrow(key) ? `${label} ${key}` : undefined}
      data-key={isArrow(key) || sharesLabel ? undefined : signOf(key)}
      onPointerDown={({ button }) => {
        if (beatMs === undefined || button !== 0) return;
        controls.press(key);
        setHeld(true);
      }}
      onPointerUp={() => setHeld(false)}
      onPointerLeave={() => setHeld(false)}
      onClick={({ detail: clicks }) => (beatMs === undefined || clicks === 0) && controls.press(key)}
    >
      {isArrow(key) ? signOf(key) : sharesLabel ? `${label} (${signOf(key)})` : label}
    </button>
  );
}
