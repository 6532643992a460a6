import type { MouseEvent, ReactNode } from "react";
import type { Card } from "turnlog";
import type { Interaction } from "./interaction.ts";
import { InlinePicture, useDrawing } from "./picture.tsx";
import { useTooltip } from "./tooltip.tsx";

/** A longer text is a card's title, not its rank. */
const LONGEST_RANK = 3;
const RANK_AND_SUIT = /^(.+)([♠♥♦♣])$/u;

/** A card. One that can be played is a button. */
export function CardView({ card, interaction }: { card: Card; interaction?: Interaction }): ReactNode {
  const tooltip = useTooltip();
  const { text, picture, color, marked, name } = card;
  const standing = interaction?.standingOf(card);
  const isDrawn = useDrawing(picture) !== undefined;
  const [, rank, suit] = RANK_AND_SUIT.exec(text ?? "") ?? [];
  const tell = ({ currentTarget }: MouseEvent): void => {
    const { left, width, top } = currentTarget.getBoundingClientRect();
    if (name) tooltip.show(name, { x: left + width / 2, y: top });
  };
  const shared = {
    className: `card${isFaceDown(card) ? " down" : ""}${marked ? " marked" : ""}${suit ? " suited" : ""}`,
    "data-color": color,
    "data-text": text,
    "data-corner": suit ? `${rank}\n${suit}` : text,
    "data-middle": isDrawn || isTitled(card) ? undefined : (suit ?? text),
    "aria-label": name ?? text ?? "A card, face down",
    onMouseEnter: tell,
    onMouseLeave: tooltip.hide,
    onClick(event: MouseEvent) {
      if (standing) tooltip.hide();
      else tell(event);
      interaction?.clickCard(card);
    },
  };
  const face = isDrawn && <InlinePicture picture={picture} />;
  return standing ? (
    <button type="button" aria-pressed={standing === "picked" || undefined} {...shared}>
      {face}
    </button>
  ) : (
    <div role="img" {...shared}>
      {face}
    </div>
  );
}

export function isFaceDown({ text, picture }: Card): boolean {
  return text === undefined && picture === undefined;
}

export function isTitled({ text }: Card): boolean {
  return text !== undefined && [...String(text)].length > LONGEST_RANK;
}
