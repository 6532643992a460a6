import type { ReplayData } from "../replay-data.ts";
import { html } from "./dom.ts";

/** A long match has only this many steps on either side of the current one in its list. */
const STEPS_AROUND = 500;

/** Fills a list with the log, and returns a function that marks a step in it and scrolls to it. */
export function createLog(list: HTMLOListElement, data: ReplayData): (step: number) => void {
  let centre = Number.NEGATIVE_INFINITY;
  let first = 0;
  return (step) => {
    if (Math.abs(step - centre) > STEPS_AROUND / 2) {
      centre = step;
      first = Math.max(0, step - STEPS_AROUND);
      const last = Math.min(data.frames.length, step + STEPS_AROUND);
      list.replaceChildren(...Array.from({ length: last - first + 1 }, (_, index) => drawEntry(data, first + index)));
      if (last === data.frames.length) list.append(html("li", "ending", [data.ending]));
    }
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const current = list.children[step - first];
    current.setAttribute("aria-current", "step");
    current.scrollIntoView({ block: "center" });
  };
}

function drawEntry({ frames, seats }: ReplayData, step: number): HTMLElement {
  const link = html("a", "", [html("span", "", [String(step)])]);
  link.href = `#step=${step}`;
  // The arrow keys go through the steps; Tab should reach the buttons.
  link.tabIndex = -1;
  if (step === 0) link.append(html("div", "command", ["The start"]));
  else {
    const { player, command = "(hidden)", events } = frames[step - 1];
    const { name, color } = seats[player];
    link.append(html("div", "command", [html("bdi", `${color} bold`, [name]), " ", command]));
    for (const text of events) link.append(html("div", "", [text]));
  }
  return html("li", "", [link]);
}
