import type { Card, Controls, Scene } from "@turnlog/engine";
import type { CommandOf } from "@turnlog/kit";
import { type parts, SEATS, toCall, type View } from "./rules.ts";

const COURT: Readonly<Record<string, Card>> = {
  J: { name: "Jack", picture: "chess-knight" },
  Q: { name: "Queen", picture: "chess-queen" },
  K: { name: "King", picture: "chess-king" },
};

export const howToPlay = [
  "The deck has two jacks, two queens and two kings. Each seat antes one chip and gets one card.",
  "There is a round of betting, then one card is turned up on the board, and there is another. A raise is 2 chips in the first round and 4 in the second, and a round has at most two.",
  "At the showdown a pair with the board wins, or else the higher card. Equal cards split the pot.",
];

export function scene(view: View): Scene {
  const { cards, board, stakes, flow } = view;
  const winner = flow.outcome?.winners[0];
  const result = winner === undefined ? "split" : `${SEATS[winner].name} takes it`;
  const [first, second] = SEATS.map(({ name, color }, seat) => ({
    title: `${name}, in for ${stakes[seat]}`,
    color,
    cards: [{ ...faceOf(cards[seat]), marked: view.shown && winner === seat }],
  }));
  return {
    status: `Pot ${stakes[0] + stakes[1]} · ${flow.outcome ? result : `${SEATS[flow.seat].name} to act`}`,
    hands: [first, { title: "Board", cards: [faceOf(board)] }, second],
  };
}

function faceOf(card: string | null): Card {
  if (!card) return {};
  const [rank, suit] = card;
  const { name, picture } = COURT[rank];
  const isHeart = suit === "♥";
  return {
    text: card,
    picture,
    name: `${name} of ${isHeart ? "hearts" : "spades"}`,
    color: isHeart ? "red" : undefined,
  };
}

const KEYS = { fold: "f", call: "c", raise: "r" };

export const controls: Controls<View, CommandOf<typeof parts>> = {
  prompt: ({ view, legal }) => ({
    actions: legal.map((command) => {
      const label = command.type === "call" && toCall(view) === 0 ? "check" : command.type;
      return { key: KEYS[command.type], label, command };
    }),
  }),
};
