const SLIDE_MS = 220;
/** A slide shorter than this would not be seen. */
const SHORTEST_MS = 40;

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
let slideMs = SLIDE_MS;

/** Says how long each step is on show, so that a slide ends before the next begins. `undefined` is for good. */
export function setPace(stepMs: number | undefined): void {
  slideMs = Math.min(SLIDE_MS, stepMs ?? SLIDE_MS);
}

/** Animates an element between two transforms, unless the person has asked for less motion. */
export function slide(element: Element, from: string, to: string): void {
  if (reducedMotion.matches || slideMs < SHORTEST_MS || from === to) return;
  element.animate({ transform: [from, to] }, { duration: slideMs, easing: slideMs < SLIDE_MS ? "linear" : "ease-out" });
}
