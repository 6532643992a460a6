import type { Card } from "@turnlog/engine";
import { type MouseEvent, type PointerEvent, type ReactNode, useEffect, useRef, useState } from "react";
import { wasTouched } from "../pointer.ts";
import type { Interaction } from "./interaction.ts";
import { InlinePicture, useDrawing } from "./picture.tsx";
import { useTooltip } from "./tooltip.tsx";

/** A longer text is a card's title, not its rank. */
const LONGEST_RANK = 3;
/** A finger that rests on a card for so long is reading it, and does not play it. */
const READING_MS = 450;
const RANK_AND_SUIT = /^(.+)([♠♥♦♣])$/u;

interface Props {
  readonly card: Card;
  readonly interaction?: Interaction;
  /** Lets a card that has words on it take the size that they need. */
  readonly fitsText: boolean;
}

/** A card. One that can be played is a button. */
export function CardView({ card, interaction, fitsText }: Props): ReactNode {
  const { text, description, picture, color, marked, count, empty } = card;
  const name = card.name ?? (description === undefined ? undefined : `${text}: ${description}`);
  const isWritten = fitsText && isTitled(card);
  const [isLifted, lift] = useLift(card);
  const move = interaction?.moveOf(card);
  const offer = `${name ?? text}\nTap again: ${move}`;
  const tooltip = useTooltip(name);
  useTooltip(isLifted ? offer : undefined);
  const badge = interaction?.placeInOrder(card) ?? card.badge;
  const touchedAt = useRef<number>(undefined);
  const standing = interaction?.standingOf(card);
  const isDrawn = useDrawing(picture) !== undefined;
  const [, rank, suit] = RANK_AND_SUIT.exec(text ?? "") ?? [];
  const tell = ({ currentTarget }: MouseEvent, words = name): void => {
    const { left, width, top } = currentTarget.getBoundingClientRect();
    if (words) tooltip.show(words, { x: left + width / 2, y: top });
  };
  if (empty) return <div className="card empty" />;
  const classes = { down: isFaceDown(card), marked, suited: suit && !isWritten, lifted: isLifted, written: isWritten };
  const shared = {
    className: ["card", ...Object.entries(classes).flatMap(([word, isOn]) => (isOn ? word : []))].join(" "),
    style: isTitled(card)
      ? {
          "--letters": Math.max(
            ...String(text)
              .split(/\s/)
              .map((word) => word.length),
          ),
        }
      : undefined,
    "data-color": color,
    "data-text": text,
    "data-corner": suit ? `${rank}\n${suit}` : text,
    "data-middle": isDrawn || isTitled(card) ? undefined : (suit ?? text),
    "aria-label": name ?? text ?? "A card, face down",
    onPointerEnter(event: PointerEvent) {
      touchedAt.current = event.pointerType === "touch" ? event.timeStamp : undefined;
      tell(event);
    },
    onPointerLeave: ({ pointerType }: PointerEvent) => pointerType !== "touch" && tooltip.hide(),
    onClick(event: MouseEvent) {
      const heldMs = event.timeStamp - (touchedAt.current ?? event.timeStamp);
      touchedAt.current = undefined;
      if (heldMs > READING_MS) return;
      // A finger cannot hover, so its first tap only reads a card that has more to say than a rank.
      if (wasTouched() && move !== undefined && isTitled(card) && !isLifted) {
        lift(event.currentTarget);
        return tell(event, offer);
      }
      lift(undefined);
      if (standing) tooltip.hide();
      else tell(event);
      interaction?.clickCard(card);
    },
  };
  const face = (
    <>
      {isWritten && <span className="card-title">{text} </span>}
      {isDrawn && <InlinePicture picture={picture} />}
      {isWritten && description !== undefined && <span className="card-text">{description}</span>}
      {badge !== undefined && <b data-text={badge} />}
      {count !== undefined && <i data-text={`×${count}`} />}
    </>
  );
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

/** Whether a card has had its first tap. A press anywhere else, or another card in its place, puts it down. */
function useLift({ text }: Card): [boolean, (element: Element | undefined) => void] {
  const [lifted, setLifted] = useState<{ element: Element; text: Card["text"] }>();
  useEffect(() => {
    if (!lifted) return;
    const putDown = (event: Event): void => {
      if (!event.composedPath().includes(lifted.element)) setLifted(undefined);
    };
    addEventListener("pointerdown", putDown);
    return () => removeEventListener("pointerdown", putDown);
  }, [lifted]);
  return [lifted !== undefined && lifted.text === text, (element) => setLifted(element && { element, text })];
}

export function isFaceDown({ text, picture, empty }: Card): boolean {
  return !empty && text === undefined && picture === undefined;
}

export function isTitled({ text, description }: Card): boolean {
  return description !== undefined || (text !== undefined && [...String(text)].length > LONGEST_RANK);
}
