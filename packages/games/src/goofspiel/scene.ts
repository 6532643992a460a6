import type { Card, Controls, DeepReadonly, Hand, Scene, SeatStyle, Viewer } from "turnlog";
import type { Command, Event, View } from "./state.ts";

export const seats: readonly SeatStyle[] = [
  { name: "Spades", color: "cyan" },
  { name: "Hearts", color: "red" },
  { name: "Clubs", color: "green" },
  { name: "Diamonds", color: "yellow" },
];

export function describe(event: DeepReadonly<Event>, view: DeepReadonly<View>): string {
  switch (event.type) {
    case "bidSealed":
      return `${seats[event.player].name} seals a bid${event.card === undefined ? "" : ` of ${event.card}`}.`;
    case "bidsOpened":
      return `The bids: ${event.bids.map((bid, seat) => `${seats[seat].name} ${bid}`).join(", ")}.`;
    case "prizeWon":
      return `${seats[event.player].name} wins the ${view.prize}, and has ${event.score}.`;
    case "prizeDiscarded":
      return `The top bids tie, so nobody wins the ${view.prize}.`;
    case "prizeTurnedUp":
      return `The next prize is the ${event.prize}.`;
  }
}

export function describeCommand({ card }: Command): string {
  return `Bid ${card}`;
}

export function scene(view: DeepReadonly<View>, _viewer: Viewer, events: readonly DeepReadonly<Event>[]): Scene {
  const opened = events.find((event) => event.type === "bidsOpened");
  const toCome = view.prizes.length > 0 ? `to come: ${view.prizes.join(" ")}` : "the last";
  return {
    status:
      view.prize === null ? "All the prizes are gone" : [{ text: `Prize ${view.prize}`, bold: true }, ` · ${toCome}`],
    hands: view.hands.map((_, seat) => handOf(view, seat, opened?.bids[seat])),
  };
}

export const controls: Controls<View, Command> = {
  prompt({ legal, selection }) {
    const index = Number(selection.index ?? 0);
    return {
      text: [
        "Your bid:",
        ...legal.map(({ card }, at) => (at === index ? { text: `[${card}]`, bold: true } : ` ${card} `)),
      ],
      actions: [
        { key: "left", label: "choose", select: { index: (index + legal.length - 1) % legal.length } },
        { key: "right", label: "choose", select: { index: (index + 1) % legal.length } },
        { key: "enter", label: "bid", command: legal[index] },
      ],
    };
  },
};

function handOf(view: DeepReadonly<View>, seat: number, openedBid: number | undefined): Hand {
  const { name, color } = seats[seat];
  const bid = view.bids[seat];
  const news = bid === null ? (openedBid === undefined ? "" : ` · just bid ${openedBid}`) : " · bid sealed";
  const cards = view.hands[seat].map((card): Card => ({ text: String(card), marked: card === bid }));
  return { title: `${name}: ${view.scores[seat]}${news}`, color, cards };
}
