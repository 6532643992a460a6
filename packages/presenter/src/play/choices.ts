import { isContainer, sameJson, valueAt } from "@turnlog/base";
import type { Card, Piece, Scene, Tagged } from "@turnlog/engine";

// What the `choice` of a scene's piece or card stands for.

/** Whether a piece may go towards a command of this type. */
export function isFor({ choice, choiceFor }: Piece, type: string): boolean {
  return choice !== undefined && (choiceFor?.includes(type) ?? true);
}

/** Whether a piece's `choice` is the value of one of a command's fields, or some of its fields. */
export function standsFor(piece: Piece, command: Tagged): boolean {
  const { choice } = piece;
  if (!isFor(piece, command.type)) return false;
  if (Object.entries(command).some(([name, field]) => name !== "type" && sameJson(field, choice))) return true;
  return (
    isContainer(choice) &&
    !Array.isArray(choice) &&
    Object.keys(choice).every((key) => sameJson(valueAt(command, [key]), choice[key]))
  );
}

/** The cards that have a `choice`. A game in JavaScript may return anything as its scene. */
export function choosableCards(hands: Scene["hands"]): Card[] {
  const cards: Card[] = Array.isArray(hands) ? hands.flatMap((hand) => hand?.cards ?? []) : [];
  return cards.filter((card) => card?.choice !== undefined);
}

/** The items of a choice, each with its index and its card, in the order of the cards. Those without one come last. */
export function inCardOrder(
  items: readonly unknown[],
  type: string,
  cards: readonly Card[],
): { item: unknown; index: number; card: Card | undefined }[] {
  const rows = items.map((item, index) => {
    return { item, index, card: cards.find((card) => isFor(card, type) && sameJson(card.choice, item)) };
  });
  const rankOf = (card: Card | undefined): number => (card ? cards.indexOf(card) : cards.length);
  return rows.sort((left, right) => rankOf(left.card) - rankOf(right.card));
}
