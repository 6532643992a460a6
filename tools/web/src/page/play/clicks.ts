import type { Card, Cell, Point, Scene } from "turnlog";
import { sameJson, valueAt } from "#engine";
import { placeOf } from "../scene/geometry.ts";
import type { CellTarget, Interaction } from "../scene/interaction.ts";
import { type Decision, optionsOf } from "./decision.ts";
import type { KeyControls } from "./key-controls.ts";

/** The `choice` of each of a scene's cards. */
export function choicesOnCards(scene: Scene | undefined): unknown[] {
  return cardsOf(scene).map(({ choice }) => choice);
}

/** What clicks on a scene do: a piece's `choice` comes first, then the game's cursor, then a command's `x` and `y`. */
export function interactionFor(
  scene: Scene | undefined,
  decision: Decision,
  controls: KeyControls | undefined,
): Interaction {
  const cards = cardsOf(scene);
  const rankOf = (card: Card): number => cards.filter(({ choice }) => sameJson(choice, card.choice)).indexOf(card);

  const choices = new Map<string, { place: Point; choice: unknown }>();
  const offered = decision.form ? optionsOf(decision.form) : decision.entries.map(({ command }) => command);
  for (const place of controls?.cursor ? [] : offered.flatMap(placeIn))
    choices.set(placeOf(place), { place, choice: place });
  for (const { x, y, choice } of cellsOf(scene)) {
    if (decision.standingOf(choice)) choices.set(placeOf({ x, y }), { place: { x, y }, choice });
  }
  const chosen = Array.from(choices.values(), ({ place, choice }): CellTarget => {
    return { ...place, isShared: false, standing: decision.form ? decision.standingOf(choice) : "playable" };
  });
  const pointed = (controls?.prompt?.targets ?? []).filter((target) => !choices.has(placeOf(target)));

  return {
    cursor: controls?.cursor,
    targets: [...chosen.filter(({ standing }) => standing), ...pointed],
    standingOf: (card) => (card.choice === undefined ? undefined : decision.standingOf(card.choice, rankOf(card))),
    hover: (place) => controls?.hover(place),
    clickCard: (card) => card.choice !== undefined && decision.pick(card.choice, rankOf(card)),
    clickCell(place) {
      const found = choices.get(placeOf(place));
      if (found) decision.pick(found.choice);
      else if (controls?.cursor) controls.click(place);
    },
  };
}

function placeIn(value: unknown): Point[] {
  const [x, y] = [valueAt(value, ["x"]), valueAt(value, ["y"])];
  return typeof x === "number" && typeof y === "number" ? [{ x, y }] : [];
}

// A game in JavaScript may return anything as its scene, and only the drawing is guarded against that.

function cardsOf(scene: Scene | undefined): Card[] {
  const cards: Card[] = Array.isArray(scene?.hands) ? scene.hands.flatMap((hand) => hand?.cards ?? []) : [];
  return cards.filter((card) => card?.choice !== undefined);
}

function cellsOf(scene: Scene | undefined): Cell[] {
  return Array.isArray(scene?.grid?.cells) ? scene.grid.cells.filter((cell) => cell?.choice !== undefined) : [];
}
