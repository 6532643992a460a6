import { html } from "./dom.ts";
import { partsOf } from "./pictures.ts";

/** A list or object whose JSON is longer than this gets a line for each part. */
const LONGEST_LEAF = 60;

/** The branches that the reader has closed, which stay so from step to step. */
const closedBranches = new Set<string>();

/** A state as a foldable tree, with what changed marked old → new. */
export function drawState(state: unknown, before: unknown): HTMLElement[] {
  return [html("section", "panel state", [html("h2", "", ["State"]), drawBranches(state, before, "")])];
}

function drawBranches(value: unknown, before: unknown, path: string): HTMLElement {
  const [parts, oldParts] = [new Map(partsOf(value)), new Map(partsOf(before))];
  const items = [...new Set([...parts.keys(), ...oldParts.keys()])].map((key) =>
    html("li", "", drawPart(key, parts.get(key), oldParts.get(key), `${path}/${JSON.stringify(key)}`)),
  );
  return html("ul", "", items);
}

function drawPart(key: string, value: unknown, before: unknown, path: string): (Node | string)[] {
  const name = html("span", "gray", [`${key}: `]);
  const [text = "absent", oldText = "absent"] = [JSON.stringify(value), JSON.stringify(before)];
  if (typeof value !== "object" || text.length <= LONGEST_LEAF) {
    return text === oldText ? [name, text] : [name, html("del", "", [oldText]), " → ", html("ins", "", [text])];
  }
  const summary = html("summary", "", [name]);
  const branch = html("details", "", [summary, drawBranches(value, before, path)]);
  branch.open = !closedBranches.has(path);
  summary.addEventListener("click", () => closedBranches[branch.open ? "add" : "delete"](path));
  return [branch];
}
