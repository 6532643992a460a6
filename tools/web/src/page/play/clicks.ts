import { sameJson, valueAt } from "@turnlog/base";
import type { Card, Cell, Piece, Point, Scene } from "@turnlog/engine";
import {
  type CommandDraft,
  choosableCards,
  type KeyControls,
  optionsOf,
  type SeatController,
} from "@turnlog/presenter";
import { browserParts } from "../scene/browser-parts.ts";
import { placeOf } from "../scene/geometry.ts";
import type { CellTarget, Interaction } from "../scene/interaction.ts";

/** What clicks on a scene do: a piece's `choice` comes first, then the game's cursor, then a command's `x` and `y`. */
export function interactionFor(
  scene: Scene | undefined,
  draft: CommandDraft,
  controls: KeyControls | undefined,
): Interaction {
  const cards = cardsOf(scene);
  const rankOf = (card: Card): number =>
    cards.filter(({ choice, choiceFor }) => sameJson([choice, choiceFor], [card.choice, card.choiceFor])).indexOf(card);

  const offered = draft.form ? optionsOf(draft.form) : draft.entries.map(({ command }) => command);
  const named = controls?.cursor ? [] : offered.flatMap(placeIn).map((place) => ({ ...place, choice: place }));
  const pieces = new Map<string, Point & Piece>(named.map((piece) => [placeOf(piece), piece]));
  for (const cell of cellsOf(scene)) if (draft.standingOf(cell)) pieces.set(placeOf(cell), cell);
  const chosen = Array.from(pieces.values(), (piece): CellTarget => {
    return {
      x: piece.x,
      y: piece.y,
      isShared: false,
      standing: draft.standingOf(piece) ?? (draft.form ? undefined : "playable"),
    };
  });
  const pointed = (controls?.prompt?.targets ?? []).filter((target) => !pieces.has(placeOf(target)));

  return {
    cursor: controls?.showsCursor ? controls.cursor : undefined,
    targets: [...chosen.filter(({ standing }) => standing), ...pointed],
    standingOf: (card) => draft.standingOf(card, rankOf(card)),
    placeInOrder: (card) => draft.placeInOrder(card, rankOf(card)),
    moveOf: (card) => draft.moveOf(card),
    hover: (place) => controls?.hover(place),
    clickCard: (card) => draft.pick(card, rankOf(card)),
    clickCell(place, isTouch) {
      const found = pieces.get(placeOf(place));
      if (found) draft.pick(found);
      else if (controls?.cursor) controls.click(place, isTouch);
    },
  };
}

/** Whether every move is a card on the table, and the game's keys are not in use. Their buttons would only be in the way. */
export function needsOnlyCards({ draft, controls }: SeatController, scene: Scene | undefined): boolean {
  const clickable = new Set(cardsOf(scene).flatMap((card) => draft.entriesFor(card)));
  return clickable.size > 0 && clickable.size === draft.entries.length && !controls?.state.hasSelection;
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
