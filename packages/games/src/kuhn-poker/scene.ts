import type { Card, Controls, DeepReadonly, Scene, SeatStyle } from "@turnlog/engine";
import { type Command, type Event, facesBet, type View } from "./state.ts";

export const seats: readonly SeatStyle[] = [
  { name: "First", color: "cyan" },
  { name: "Second", color: "yellow" },
];

const FACES: Readonly<Record<string, Card>> = {
  J: { text: "J", name: "Jack, the lowest", picture: "chess-knight" },
  Q: { text: "Q", name: "Queen, the middle card", picture: "chess-queen" },
  K: { text: "K", name: "King, the highest", picture: "chess-king" },
};

export const howToPlay = [
  "There are three cards: jack, queen and king. Each of you pays one chip into the pot, and gets one card in secret.",
  "In turn, check or bet one chip. Facing a bet, call it or fold. If nobody folds, the higher card takes the pot.",
];

export function describe(event: DeepReadonly<Event>, view: DeepReadonly<View>): string {
  switch (event.type) {
    case "passed":
      return `${seats[event.player].name} ${facesBet(view, event.player) ? "folds" : "checks"}.`;
    case "betPlaced":
      return `${seats[event.player].name} ${facesBet(view, event.player) ? "calls" : "bets"}.`;
    case "cardsShown":
      return `Showdown: ${event.cards.join(" against ")}.`;
    case "potWon":
      return `${seats[event.player].name} takes the pot of ${pot(view)}.`;
  }
}

export function describeCommand({ type }: Command, view: DeepReadonly<View>): string {
  if (facesBet(view, view.turn)) return type === "bet" ? "Call" : "Fold";
  return type === "bet" ? "Bet" : "Check";
}

export function scene(view: DeepReadonly<View>): Scene {
  const news = view.winner === null ? `${seats[view.turn].name} to act` : `${seats[view.winner].name} takes it`;
  return {
    status: `Pot ${pot(view)} · ${news}`,
    hands: seats.map(({ name, color }, seat) => ({
      title: `${name}, in for ${view.stakes[seat]}`,
      color,
      cards: [{ ...faceOf(view.cards[seat]), marked: view.shown && view.winner === seat }],
    })),
  };
}

export const controls: Controls<View, Command> = {
  prompt: ({ view, player }) => ({
    actions: facesBet(view, player)
      ? [
          { key: "c", label: "call", command: { type: "bet" } },
          { key: "f", label: "fold", command: { type: "pass" } },
        ]
      : [
          { key: "c", label: "check", command: { type: "pass" } },
          { key: "b", label: "bet", command: { type: "bet" } },
        ],
  }),
};

function faceOf(card: string | null): Card {
  return card === null ? {} : FACES[card];
}

function pot({ stakes }: DeepReadonly<View>): number {
  return stakes[0] + stakes[1];
}
