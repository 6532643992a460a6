import { useEffect, useEffectEvent } from "react";

const TAKES_ALL_KEYS = "textarea, input:not([type=range], [type=checkbox]), dialog, dialog *";
const SCROLLING_KEYS = ["ArrowUp", "ArrowDown", "PageUp", "PageDown"];

/** Offers a screen every key that is not meant for a field, a panel, a dialog or the browser. `press` says if it took it. */
export function useKeys(press: (event: KeyboardEvent) => boolean): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const isTyped = event.target instanceof Element && event.target.matches(TAKES_ALL_KEYS);
    if (isTyped || scrollsPanel(event) || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey)
      return;
    if (press(event)) event.preventDefault();
  });
  useEffect(() => {
    window.addEventListener("keydown", onKey);
    return () => window.removeEventListener("keydown", onKey);
  }, []);
}

function scrollsPanel({ key, target }: KeyboardEvent): boolean {
  const panel = target instanceof Element ? target.closest(".panels, .state, .notes") : null;
  return SCROLLING_KEYS.includes(key) && panel !== null && panel.scrollHeight > panel.clientHeight;
}

/**
 * Whether a key belongs to the control that has the focus. One that was merely clicked keeps the focus too, and must
 * not take the next Space for itself.
 */
export function isForControl({ key, target }: KeyboardEvent): boolean {
  const isControl = target instanceof Element && target.matches("button, a, select, input[type=checkbox], summary");
  return (key === " " || key === "Enter") && isControl && target !== clicked;
}

/** Whether the person has moved the focus with Tab since they last clicked or tapped. */
export function isTabbing(): boolean {
  return hasTabbed;
}

let hasTabbed = false;
let clicked: Element | null = null;
addEventListener("pointerdown", ({ target }) => {
  hasTabbed = false;
  clicked = target instanceof Element ? target.closest("button, a, select, input, summary") : null;
});
addEventListener("keydown", ({ key }) => {
  if (key === "Tab") [hasTabbed, clicked] = [true, null];
});
