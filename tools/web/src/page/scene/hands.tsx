import type { Area, Card, Hand, Point } from "@turnlog/engine";
import { type FilledArea, fillAreas } from "@turnlog/presenter";
import { type ReactNode, useLayoutEffect, useRef } from "react";
import { CardView, isFaceDown, isTitled } from "./card.tsx";
import { layOut, layOutRing, type RowKind } from "./card-layout.ts";
import type { Interaction } from "./interaction.ts";
import { slide } from "./motion.ts";
import { type Room, useRoom } from "./room.ts";

/** A row of titled cards gets half a share of the height for every so many. */
const TITLED_PER_HALF_SHARE = 4;
const RING_SHARES = 2;
/** Less of an area than this may be out of sight unmentioned. */
const CUT_PIXELS = 8;

interface Props {
  readonly hands: readonly Hand[];
  readonly areas?: readonly Area[];
  readonly interaction?: Interaction;
}

/** Rows of cards, which share the height that there is. A card with an `id` slides to its new place. */
export function Hands({ hands, areas = [], interaction }: Props): ReactNode {
  const table = useRef<HTMLDivElement>(null);
  const places = useRef(new Map<string, Point>());
  // A phone shows no scroll bar, so nothing else would say that there are seats above those in sight.
  const markHiddenAreas = (): void => {
    const [outer, inner] = [table.current, table.current?.querySelector(".areas")];
    if (!outer || !inner) return;
    inner.toggleAttribute(
      "data-cut",
      inner.getBoundingClientRect().top < outer.getBoundingClientRect().top - CUT_PIXELS,
    );
  };
  useLayoutEffect(() => {
    const before = places.current;
    places.current = new Map();
    for (const slot of table.current?.querySelectorAll<HTMLElement>("[data-id]") ?? []) {
      const [id, place] = [String(slot.dataset.id), { x: slot.offsetLeft, y: slot.offsetTop }];
      const old = before.get(id) ?? place;
      slide(slot.children[0], `translate(${old.x - place.x}px, ${old.y - place.y}px)`, "translate(0px, 0px)");
      places.current.set(id, place);
    }
    markHiddenAreas();
  });
  return (
    <div ref={table} className="hands" onScroll={markHiddenAreas}>
      {areas.length > 0 ? (
        <div className="areas">
          {fillAreas(areas, hands).map((area, index) => (
            <AreaView key={index} area={area} interaction={interaction} />
          ))}
        </div>
      ) : (
        hands.map((hand, row) => {
          const View = !hand.ring && hand.cards.some(isAllText) ? FlowingHand : HandView;
          return <View key={row} hand={hand} interaction={interaction} />;
        })
      )}
    </div>
  );
}

function AreaView({ area, interaction }: { area: FilledArea; interaction?: Interaction }): ReactNode {
  const { title, color, counters = [], hands } = area;
  return (
    <section className={title === undefined ? "area" : "area owned"}>
      <header>
        {title !== undefined && <h2 data-color={color}>{title}</h2>}
        {counters.map(({ label, value }, index) => (
          <span key={index} className="counter">
            {label} <b>{value}</b>
          </span>
        ))}
      </header>
      {hands.map((hand, index) => (
        <FlowingHand key={index} hand={hand} interaction={interaction} />
      ))}
    </section>
  );
}

/** Cards that keep a size at which they can be read, and wrap as words do. The table scrolls if it must. */
function FlowingHand({ hand, interaction }: { hand: Hand; interaction?: Interaction }): ReactNode {
  const { title, color, cards } = hand;
  return (
    <section className={cards.every((card) => card.empty || isFaceDown(card)) ? "flowing faceless" : "flowing"}>
      <h2 data-color={color}>{title}</h2>
      <div className="cards">
        {cards.map((card, index) => (
          <Slot key={index} card={card} interaction={interaction} fitsText />
        ))}
      </div>
    </section>
  );
}

/** Whether a card is known by its words, which must then not shrink with it. */
function isAllText(card: Card): boolean {
  return isTitled(card) && (card.description !== undefined || card.picture === undefined);
}

function HandView({ hand, interaction }: { hand: Hand; interaction?: Interaction }): ReactNode {
  const { title, color, cards, ring } = hand;
  const [element, room] = useRoom();
  const kind = kindOf(cards);
  const lines =
    kind === "backs" ? 0.5 : kind === "titled" ? Math.max(1, Math.floor(cards.length / TITLED_PER_HALF_SHARE) / 2) : 1;
  const Layout = ring ? Ring : Lines;
  return (
    <section className={`hand ${kind}`} style={{ "--shares": ring ? RING_SHARES : lines }}>
      <h2 data-color={color}>{title}</h2>
      <div ref={element} className="card-room">
        {room && <Layout cards={cards} room={room} interaction={interaction} />}
      </div>
    </section>
  );
}

function kindOf(cards: readonly Card[]): RowKind {
  const hasCaptions = cards.some(isCaptioned);
  if (cards.some(isTitled)) return "titled";
  return hasCaptions ? "apart" : cards.length > 2 && cards.every(isFaceDown) ? "backs" : "ranked";
}

function isCaptioned({ caption }: Card): boolean {
  return caption !== undefined;
}

interface LayoutProps {
  readonly cards: readonly Card[];
  readonly room: Room;
  readonly interaction?: Interaction;
}

function Lines({ cards, room, interaction }: LayoutProps): ReactNode {
  const { height, width, perLine, pitch } = layOut(cards.length, kindOf(cards), room, cards.some(isCaptioned));
  const lines = Array.from({ length: Math.ceil(cards.length / perLine) }, (_, line) =>
    cards.slice(line * perLine, (line + 1) * perLine),
  );
  return (
    <div
      className={pitch < width ? "cards fanned" : "cards"}
      style={{ "--height": `${height}px`, "--width": `${width}px`, "--pitch": `${pitch}px` }}
    >
      {lines.map((line, at) => (
        <div key={at}>
          {line.map((card, index) => (
            <Slot key={index} card={card} interaction={interaction} />
          ))}
        </div>
      ))}
    </div>
  );
}

function Ring({ cards, room, interaction }: LayoutProps): ReactNode {
  const { height, width, places } = layOutRing(cards.length, room);
  return (
    <div className="cards ring" style={{ "--height": `${height}px`, "--width": `${width}px` }}>
      {cards.map((card, index) => (
        <Slot key={index} card={card} interaction={interaction} place={places[index]} />
      ))}
    </div>
  );
}

interface SlotProps {
  readonly card: Card;
  readonly interaction?: Interaction;
  /** From the middle of a ring. */
  readonly place?: Point;
  readonly fitsText?: boolean;
}

function Slot({ card, interaction, place, fitsText = false }: SlotProps): ReactNode {
  return (
    <div
      className={place && place.y < 0 ? "slot upper" : "slot"}
      style={place && { left: place.x, top: place.y }}
      data-id={card.id}
    >
      <CardView card={card} fitsText={fitsText} interaction={interaction} />
      {isCaptioned(card) && <span className="under">{card.caption}</span>}
    </div>
  );
}
