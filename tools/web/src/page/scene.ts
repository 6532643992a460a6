import type { Card, Hand, Panel, Scene } from "turnlog";
import { drawBoard } from "./board.ts";
import { html } from "./dom.ts";
import { classesOf, drawLine, widthOf } from "./line.ts";

/** A panel's padding and border, in characters. */
const PANEL_EDGES = 4;

/** The widest that the panels have been. They never narrow again, or the board would jump about during a replay. */
let panelWidth = 0;

export function drawScene({ status, grid, hands = [], panels = [] }: Scene): HTMLElement[] {
  for (const { title, lines } of panels) {
    for (const line of [title, ...lines]) panelWidth = Math.max(panelWidth, widthOf(line));
  }
  const middle = [...(grid ? [drawBoard(grid)] : []), ...hands.map(drawHand)];
  const table = html("div", "table", [
    ...drawSide(panels.filter(({ side }) => side === "left")),
    ...(middle.length > 0 ? [html("div", "middle", middle)] : []),
    ...drawSide(panels.filter(({ side }) => side !== "left")),
  ]);
  table.style.setProperty("--panel-width", `${panelWidth + PANEL_EDGES}ch`);
  return status === undefined ? [table] : [drawLine(status, "status"), table];
}

function drawSide(panels: readonly Panel[]): HTMLElement[] {
  if (panels.length === 0) return [];
  return [html("div", "panels", panels.map(drawPanel))];
}

function drawPanel({ title, color, lines }: Panel): HTMLElement {
  return html("section", "panel", [html("h2", classesOf({ color }), [title]), ...lines.map((line) => drawLine(line))]);
}

function drawHand({ title, color, cards }: Hand): HTMLElement {
  return html("section", "hand", [
    html("h2", classesOf({ color }), [title]),
    html("div", "cards", cards.map(drawCard)),
  ]);
}

function drawCard({ text, color, marked }: Card): HTMLElement {
  const card = html("div", `card ${classesOf({ color })}`, [text ?? ""]);
  card.classList.toggle("marked", marked === true);
  card.classList.toggle("down", text === undefined);
  if (text === undefined) card.title = "Face down";
  return card;
}
