import type { Color, LegendEntry, Picture } from "@turnlog/engine";
import { CARDS } from "./cards.ts";
import { Card } from "./state.ts";

export const PICTURES: Readonly<Record<Card, Picture>> = {
  shell: "scallop",
  pearl: "oyster-pearl",
  amber: "amber-mosquito",
  raft: "raft",
  sloop: "sailboat",
  galleon: "galleon",
  wreck: "ship-wreck",
  breakwater: "lighthouse",
  sieve: "funnel",
  tavern: "beer-stein",
  fishwife: "double-fish",
  spyglass: "spyglass",
  bonfire: "campfire",
  lender: "pay-money",
  ferry: "paper-boat",
  captain: "captain-hat-profile",
  shipwright: "hand-saw",
  trawler: "fishing-boat",
  pirate: "pirate-flag",
  chandler: "candle-holder",
  siren: "mermaid",
};

export const LEGEND: readonly LegendEntry[] = Card.options.map((card) => ({
  text: card,
  picture: PICTURES[card],
  color: colorOf(card),
  name: `${card} ($${CARDS[card].cost}): ${CARDS[card].text}`,
}));

/** By kind: treasure, ship, wreck, attack or other action. */
export function colorOf(card: Card): Color {
  const { coins, points, hit } = CARDS[card];
  if (coins) return "yellow";
  if (points) return points > 0 ? "green" : "gray";
  return hit ? "red" : "cyan";
}
