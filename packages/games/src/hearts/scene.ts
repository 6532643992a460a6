import { type Card as Face, type Hand, type Line, type Scene, type Tagged, type Viewer, z } from "@turnlog/engine";
import { Card, pointsOn, type Suit, suitOf, winningCard } from "./cards.ts";
import { receiver, SEATS, type View } from "./state.ts";

export const howToPlay = [
  "Take as few points as you can. Each heart is one point, and the queen of spades is thirteen.",
  "A deal begins with passing three cards: left, right, across, and every fourth deal not at all.",
  "The two of clubs leads. Follow suit if you can. The highest card of the suit that was led takes the trick, and leads next. No points fall on the first trick, and hearts are not led until one has been played, unless you have nothing else.",
  "Take all 26 points and you shoot the moon: the others get 26 each. When someone reaches 100, the fewest points win.",
];

const SUIT_NAMES: Readonly<Record<Suit, string>> = { "♣": "clubs", "♦": "diamonds", "♠": "spades", "♥": "hearts" };
const COURT: Readonly<Record<string, Face>> = {
  J: { name: "Jack", picture: "chess-knight" },
  Q: { name: "Queen", picture: "chess-queen" },
  K: { name: "King", picture: "chess-king" },
  A: { name: "Ace" },
};

const Played = z.object({ type: z.literal("played"), card: Card });

/** The cards on the table, in the order of their playing. */
interface Trick {
  readonly cards: readonly Card[];
  readonly leader: number;
  readonly taker?: number;
}

export function scene(view: View, viewer: Viewer, events: readonly Tagged[], before = () => view): Scene {
  const received = events.flatMap((event) => (event.type === "passed" && "cards" in event ? event.cards : []));
  const hands = SEATS.map(({ name, color }, seat) => ({
    title: name,
    color,
    cards: view.hands[seat].map((card) => ({ ...faceOf(card), marked: card !== null && received.includes(card) })),
  }));
  const trick = trickOf(view, events, before);
  return {
    status: `Deal ${view.deal} · ${news(view, viewer)}`,
    hands: [
      trickInLine(trick),
      // Four open hands leave no room for a ring.
      { ...trickBySeat(view, trick, typeof viewer === "number" ? viewer : 0), ring: viewer !== "all" },
      ...(typeof viewer === "number" ? [hands[viewer]] : viewer === "all" ? hands : []),
    ],
    panels: [
      { title: `Points, to ${view.goal}`, lines: SEATS.map((_, seat) => pointsLine(view, seat)), terminalOnly: true },
    ],
    linger: trick.taker !== undefined || received.length > 0,
  };
}

function news({ flow, deal, broken }: View, viewer: Viewer): string {
  if (flow.outcome) return `${flow.outcome.winners.map((seat) => SEATS[seat].name).join(" and ")} won`;
  if (flow.pending.length === 0) return `${SEATS[flow.seat].name} to play${broken ? " · hearts are broken" : ""}`;
  return typeof viewer === "number" ? `passing to ${SEATS[receiver(viewer, deal)].name}` : "passing";
}

/** A trick is taken in the step that fills it, and stays in sight for that step, even if the cards are dealt again. */
function trickOf({ trick, taken, flow }: View, events: readonly Tagged[], before: () => View): Trick {
  const seatOf = (type: string): number | undefined => {
    const event = events.find((event) => event.type === type);
    return event && "player" in event ? Number(event.player) : undefined;
  };
  const [last, taker] = [seatOf("played"), seatOf("trickWon")];
  const played = events.flatMap((event) => Played.safeParse(event).data?.card ?? []);
  const won = taker === undefined ? trick : taken[taker].slice(-SEATS.length);
  const cards = taker === undefined || won.length > 0 ? won : [...before().trick, ...played];
  const next = last === undefined ? flow.seat : last + 1;
  return {
    cards,
    leader: (next + SEATS.length - cards.length) % SEATS.length,
    taker,
  };
}

function trickInLine({ cards, leader, taker }: Trick): Hand {
  if (cards.length === 0) return { title: "Trick", cards: [], terminalOnly: true };
  const { name, color } = SEATS[taker ?? leader];
  const faces = cards.map((card) => ({ text: card, color: faceOf(card).color, marked: card === winningCard(cards) }));
  return {
    title: `Trick, ${taker === undefined ? "led" : "taken"} by ${name}`,
    color,
    cards: faces,
    terminalOnly: true,
  };
}

/** Each card lies before the seat that played it, with that seat's points. */
function trickBySeat(view: View, trick: Trick, nearest: number): Hand {
  const places = SEATS.map((_, offset): Face => {
    const seat = (nearest + offset) % SEATS.length;
    const card = trick.cards.at((seat + SEATS.length - trick.leader) % SEATS.length);
    const caption = `${SEATS[seat].name}: ${view.points[seat]}${takenInDeal(view, seat)}`;
    if (!card) return { empty: true, caption };
    return { ...faceOf(card), choice: undefined, marked: card === winningCard(trick.cards), caption };
  });
  const { title, color } = trickInLine(trick);
  return { title, color, cards: places, browserOnly: true };
}

function faceOf(card: Card | null): Face {
  if (!card) return {};
  const [rank, suit, points] = [card.slice(0, -1), suitOf(card), pointsOn([card])];
  const worth = points === 0 ? "" : points === 1 ? ": 1 point" : `: ${points} points`;
  return {
    text: card,
    picture: COURT[rank]?.picture,
    name: `${COURT[rank]?.name ?? rank} of ${SUIT_NAMES[suit]}${worth}`,
    id: card,
    choice: card,
    color: "♦♥".includes(suit) ? "red" : undefined,
  };
}

function pointsLine(view: View, seat: number): Line {
  const { name, color } = SEATS[seat];
  return [{ text: name.padEnd(6), color }, String(view.points[seat]).padStart(3), takenInDeal(view, seat)];
}

function takenInDeal({ taken, flow }: View, seat: number): string {
  const points = flow.outcome ? 0 : pointsOn(taken[seat]);
  return points > 0 ? ` +${points}` : "";
}
