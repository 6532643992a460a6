import { type MouseEvent, type ReactNode, useLayoutEffect, useRef } from "react";
import type { Card, Hand, Point } from "turnlog";
import type { Interaction } from "./interaction.ts";
import { slide } from "./motion.ts";
import { InlinePicture } from "./picture.tsx";
import { useTooltip } from "./tooltip.tsx";

/** A longer text is a card's title, not its rank. */
const LONGEST_RANK = 3;

/** Rows of cards, which share the height that there is. A row that is all face down takes less. */
export function Hands({ hands, interaction }: { hands: readonly Hand[]; interaction?: Interaction }): ReactNode {
  const table = useRef<HTMLDivElement>(null);
  const places = useRef(new Map<string, Point>());
  useLayoutEffect(() => {
    const before = places.current;
    places.current = new Map();
    for (const slot of table.current?.querySelectorAll<HTMLElement>("[data-id]") ?? []) {
      const [id, place] = [String(slot.dataset.id), { x: slot.offsetLeft, y: slot.offsetTop }];
      const old = before.get(id) ?? place;
      slide(slot, `translate(${old.x - place.x}px, ${old.y - place.y}px)`, "translate(0px, 0px)");
      places.current.set(id, place);
    }
  });
  return (
    <div ref={table} className="hands">
      {hands.map(({ title, color, cards }, row) => (
        <section key={row} className={cards.length > 1 && cards.every(isFaceDown) ? "hand backs" : "hand"}>
          <h2 data-color={color}>{title}</h2>
          <div className="cards" style={{ "--count": cards.length }}>
            {cards.map((card, index) => (
              <div key={index} className={isTitled(card) ? "slot titled" : "slot"} data-id={card.id}>
                <CardView card={card} interaction={interaction} />
              </div>
            ))}
          </div>
        </section>
      ))}
    </div>
  );
}

function CardView({ card, interaction }: { card: Card; interaction?: Interaction }): ReactNode {
  const tooltip = useTooltip();
  const { text, picture, color, marked, name } = card;
  const standing = interaction?.standingOf(card);
  const tell = ({ currentTarget }: MouseEvent): void => {
    const { left, width, top } = currentTarget.getBoundingClientRect();
    if (name) tooltip.show(name, { x: left + width / 2, y: top });
  };
  const shared = {
    className: `card${isFaceDown(card) ? " down" : ""}${marked ? " marked" : ""}`,
    "data-color": color,
    "data-text": text,
    "aria-label": name ?? text ?? "A card, face down",
    onMouseEnter: tell,
    onMouseLeave: tooltip.hide,
    onClick(event: MouseEvent) {
      if (standing) tooltip.hide();
      else tell(event);
      interaction?.clickCard(card);
    },
  };
  const face = <InlinePicture picture={picture}>{isTitled(card) ? undefined : text}</InlinePicture>;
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

function isFaceDown({ text, picture }: Card): boolean {
  return text === undefined && picture === undefined;
}

function isTitled({ text }: Card): boolean {
  return text !== undefined && [...String(text)].length > LONGEST_RANK;
}
