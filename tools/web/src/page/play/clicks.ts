import { sameJson, valueAt } from "@turnlog/base";
import type { Card, Cell, Piece, Point, Scene } from "@turnlog/engine";
import { choosableCards } from "@turnlog/presenter";
import { browserParts } from "../scene/browser-parts.ts";
import { placeOf } from "../scene/geometry.ts";
import type { CellTarget, Interaction } from "../scene/interaction.ts";
import { type CommandDraft, optionsOf } from "./decision.ts";
import type { KeyControls } from "./key-controls.ts";

/** What clicks on a scene do: a piece's `choice` comes first, then the game's cursor, then a command's `x` and `y`. */
export function interactionFor(
  scene: Scene | undefined,
  decision: CommandDraft,
  controls: KeyControls | undefined,
): Interaction {
  const cards = cardsOf(scene);
  const rankOf = (card: Card): number =>
    cards.filter(({ choice, choiceFor }) => sameJson([choice, choiceFor], [card.choice, card.choiceFor])).indexOf(card);

  const offered = decision.form ? optionsOf(decision.form) : decision.entries.map(({ command }) => command);
  const named = controls?.cursor ? [] : offered.flatMap(placeIn).map((place) => ({ ...place, choice: place }));
  const pieces = new Map<string, Point & Piece>(named.map((piece) => [placeOf(piece), piece]));
  for (const cell of cellsOf(scene)) if (decision.standingOf(cell)) pieces.set(placeOf(cell), cell);
  const chosen = Array.from(pieces.values(), (piece): CellTarget => {
    return {
      x: piece.x,
      y: piece.y,
      isShared: false,
      standing: decision.form ? decision.standingOf(piece) : "playable",
    };
  });
  const pointed = (controls?.prompt?.targets ?? []).filter((target) => !pieces.has(placeOf(target)));

  return {
    cursor: controls?.showsCursor ? controls.cursor : undefined,
    targets: [...chosen.filter(({ standing }) => standing), ...pointed],
    standingOf: (card) => decision.standingOf(card, rankOf(card)),
    placeInOrder: (card) => decision.placeInOrder(card, rankOf(card)),
    moveOf: (card) => decision.moveOf(card),
    hover: (place) => controls?.hover(place),
    clickCard: (card) => decision.pick(card, rankOf(card)),
    clickCell(place, isTouch) {
      const found = pieces.get(placeOf(place));
      if (found) decision.pick(found);
      else if (controls?.cursor) controls.click(place, isTouch);
    },
  };
}

function placeIn(value: unknown): Point[] {
  const [x, y] = [valueAt(value, ["x"]), valueAt(value, ["y"])];
  return typeof x === "number" && typeof y === "number" ? [{ x, y }] : [];
}

// A game in JavaScript may return anything as its scene, and only the drawing is guarded against that.

/** Those that have a `choice`. */
export function cardsOf(scene: Scene | undefined): Card[] {
  return choosableCards(browserParts(scene?.hands));
}

function cellsOf(scene: Scene | undefined): Cell[] {
  return browserParts(scene?.grid?.cells).filter((cell) => cell?.choice !== undefined);
}
