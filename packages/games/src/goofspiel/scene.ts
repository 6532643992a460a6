import type { Card, Controls, DeepReadonly, Hand, Scene, SeatStyle, Viewer } from "@turnlog/engine";
import type { Command, Event, View } from "./state.ts";

export const seats: readonly SeatStyle[] = [
  { name: "Spades", color: "cyan" },
  { name: "Hearts", color: "red" },
  { name: "Clubs", color: "green" },
  { name: "Diamonds", color: "yellow" },
];

const SUITS: readonly Pick<Card, "picture" | "color">[] = [
  { picture: "spades" },
  { picture: "hearts", color: "red" },
  { picture: "clubs", color: "green" },
  { picture: "diamonds", color: "orange" },
];

export const howToPlay = [
  "Everyone holds the same cards. One prize at a time is turned up, and all bid a card for it, in secret.",
  "The highest bid scores the prize's value. If the highest bids tie, nobody does. Bids are spent either way.",
  "After the last prize, the highest score wins.",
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

export function scene(view: DeepReadonly<View>, viewer: Viewer, events: readonly DeepReadonly<Event>[]): Scene {
  const opened = events.find((event) => event.type === "bidsOpened");
  const toCome = view.prizes.length > 0 ? `to come: ${view.prizes.join(" ")}` : "the last";
  return {
    status:
      view.prize === null ? "All the prizes are gone" : [{ text: `Prize ${view.prize}`, bold: true }, ` · ${toCome}`],
    hands: [
      tableOf(view, opened?.bids),
      ...view.hands.map((_, seat) => handOf(view, seat, viewer, opened?.bids[seat])),
    ],
    linger: opened !== undefined,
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

/** The prize on offer, and a place for each seat's bid. */
function tableOf({ prize, bids }: DeepReadonly<View>, opened: readonly number[] | undefined): Hand {
  const places = bids.map((bid, seat): Card => {
    const caption = seats[seat].name;
    // A sealed bid has no id, or it would be seen to slide from its place in the hand.
    if (!opened) return { caption, empty: bid === null };
    const marked = opened.every((other, rival) => rival === seat || other < opened[seat]);
    return { ...cardOf(seat, opened[seat]), caption, marked };
  });
  const onOffer: Card =
    prize === null
      ? { empty: true }
      : { text: String(prize), name: `A prize of ${prize}`, picture: "trophy-cup", color: "yellow" };
  const cards = [{ ...onOffer, caption: opened && prize !== null ? "Next prize" : "Prize" }, ...places];
  return { title: "Table", cards, browserOnly: true };
}

function cardOf(seat: number, card: number): Card {
  return { text: String(card), name: `${card} of ${seats[seat].name}`, id: `${seat}:${card}`, ...SUITS[seat] };
}

function handOf(view: DeepReadonly<View>, seat: number, viewer: Viewer, openedBid: number | undefined): Hand {
  const { name, color } = seats[seat];
  const bid = view.bids[seat];
  const news = bid === null ? (openedBid === undefined ? "" : ` · just bid ${openedBid}`) : " · bid sealed";
  const cards = view.hands[seat].map(
    (card): Card => ({ ...cardOf(seat, card), marked: card === bid, ...(seat === viewer && { choice: card }) }),
  );
  return { title: `${name}: ${view.scores[seat]}${news}`, color, cards };
}
