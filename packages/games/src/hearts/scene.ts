import type { Card as Face, Hand, Line, Scene, Viewer } from "turnlog";
import { type Card, pointsOn, suitOf, winningCard } from "./cards.ts";
import { receiver, SEATS, type View } from "./state.ts";

export const howToPlay = [
  "Take as few points as you can. Each heart is one point, and the queen of spades is thirteen.",
  "A deal begins with passing three cards: left, right, across, and every fourth deal not at all.",
  "The two of clubs leads. Follow suit if you can. The highest card of the suit that was led takes the trick, and leads next. No points fall on the first trick, and hearts are not led until one has been played, unless you have nothing else.",
  "Take all 26 points and you shoot the moon: the others get 26 each. When someone reaches 100, the fewest points win.",
];

export function scene(view: View, viewer: Viewer): Scene {
  const hands = SEATS.map(({ name, color }, seat) => ({ title: name, color, cards: view.hands[seat].map(faceOf) }));
  return {
    status: `Deal ${view.deal} · ${news(view, viewer)}`,
    hands: [trickOf(view), ...(typeof viewer === "number" ? [hands[viewer]] : viewer === "all" ? hands : [])],
    panels: [{ title: `Points, to ${view.goal}`, lines: SEATS.map((_, seat) => pointsLine(view, seat)) }],
  };
}

function news({ flow, deal, broken }: View, viewer: Viewer): string {
  if (flow.outcome) return `${flow.outcome.winners.map((seat) => SEATS[seat].name).join(" and ")} won`;
  if (flow.pending.length === 0) return `${SEATS[flow.seat].name} to play${broken ? " · hearts are broken" : ""}`;
  return typeof viewer === "number" ? `passing to ${SEATS[receiver(viewer, deal)].name}` : "passing";
}

function trickOf({ trick, flow }: View): Hand {
  if (trick.length === 0) return { title: "Trick", cards: [] };
  const { name, color } = SEATS[(flow.seat + SEATS.length - trick.length) % SEATS.length];
  const cards = trick.map((card) => ({ ...faceOf(card), marked: card === winningCard(trick) }));
  return { title: `Trick, led by ${name}`, color, cards };
}

function faceOf(card: Card | null): Face {
  if (!card) return {};
  return { text: card, id: card, choice: card, color: "♦♥".includes(suitOf(card)) ? "red" : undefined };
}

function pointsLine({ points, taken, flow }: View, seat: number): Line {
  const { name, color } = SEATS[seat];
  const inDeal = flow.outcome ? 0 : pointsOn(taken[seat]);
  return [{ text: name.padEnd(6), color }, String(points[seat]).padStart(3), inDeal > 0 ? ` +${inDeal}` : ""];
}
