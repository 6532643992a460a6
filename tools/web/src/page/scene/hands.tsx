import { type ReactNode, useLayoutEffect, useRef, useState } from "react";
import type { Hand, Point } from "turnlog";
import { CardView, isFaceDown, isTitled } from "./card.tsx";
import { IN_SIGHT, layOut } from "./card-layout.ts";
import type { Interaction } from "./interaction.ts";
import { slide } from "./motion.ts";

/** A row of titled cards gets as much height again for every so many. */
const TITLED_PER_SHARE = 8;

/** Rows of cards, which share the height that there is. A card with an `id` slides to its new place. */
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
      {hands.map((hand, row) => (
        <HandView key={row} hand={hand} interaction={interaction} />
      ))}
    </div>
  );
}

function HandView({
  hand: { title, color, cards },
  interaction,
}: {
  hand: Hand;
  interaction?: Interaction;
}): ReactNode {
  const element = useRef<HTMLDivElement>(null);
  const [room, setRoom] = useState<{ width: number; height: number }>();
  useLayoutEffect(() => {
    const measure = (): void =>
      setRoom({ width: element.current?.clientWidth ?? 0, height: element.current?.clientHeight ?? 0 });
    const observer = new ResizeObserver(measure);
    if (element.current) observer.observe(element.current);
    measure();
    return () => observer.disconnect();
  }, []);

  const kind = cards.length > 2 && cards.every(isFaceDown) ? "backs" : cards.some(isTitled) ? "titled" : "ranked";
  const shares = kind === "backs" ? 0.5 : kind === "titled" ? Math.ceil(cards.length / TITLED_PER_SHARE) : 1;
  const { height, width, perLine, pitch } = layOut(cards.length, IN_SIGHT[kind], room ?? { width: 0, height: 0 });
  const lines = Array.from({ length: room ? Math.ceil(cards.length / perLine) : 0 }, (_, line) =>
    cards.slice(line * perLine, (line + 1) * perLine),
  );
  return (
    <section className={`hand ${kind}`} style={{ "--shares": shares }}>
      <h2 data-color={color}>{title}</h2>
      <div
        ref={element}
        className={pitch < width ? "cards fanned" : "cards"}
        style={{ "--height": `${height}px`, "--width": `${width}px`, "--pitch": `${pitch}px` }}
      >
        {lines.map((line, at) => (
          <div key={at}>
            {line.map((card, index) => (
              <div key={index} className="slot" data-id={card.id}>
                <CardView card={card} interaction={interaction} />
              </div>
            ))}
          </div>
        ))}
      </div>
    </section>
  );
}
