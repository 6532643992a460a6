import { z } from "@turnlog/engine";
import { type ContextOf, perSeat, rules, type StateOf, secret, type ViewOf } from "@turnlog/kit";

export const ACTIONS = [
  "breakwater",
  "sieve",
  "tavern",
  "fishwife",
  "spyglass",
  "bonfire",
  "lender",
  "ferry",
  "captain",
  "shipwright",
  "trawler",
  "pirate",
  "chandler",
  "siren",
] as const;
const TREASURES = ["shell", "pearl", "amber"] as const;
const SHIPS = ["raft", "sloop", "galleon", "wreck"] as const;

export const Card = z.enum([...TREASURES, ...SHIPS, ...ACTIONS]);
export type Card = z.infer<typeof Card>;
export const card = secret(Card);

export const HAND_SIZE = 5;
export const SEATS = [
  { name: "Blue", color: "blue" },
  { name: "Red", color: "red" },
  { name: "Green", color: "green" },
  { name: "Yellow", color: "yellow" },
] as const;

export const g = rules({
  state: {
    players: perSeat(
      z.object({
        /** Drawn from the front. */
        deck: z.array(card.hidden()),
        /** The top of the deck, as far as its owner has looked at it. It is drawn first. */
        top: z.array(card.hidden("owner")),
        hand: z.array(card.hidden("owner")),
        table: z.array(card.open),
        discards: z.array(card.open),
        /** Every card above. Cards come and go face up, so all know this much. */
        owned: z.array(card.named),
        debt: z.int().min(0),
      }),
    ),
    /** How many of each card are for sale. */
    market: z.partialRecord(Card, z.int().min(0)),
    /** What the seat whose turn it is has left to spend. */
    left: z.object({ actions: z.int().min(0), buys: z.int().min(0), coins: z.int().min(0) }),
    lastRound: z.int(),
  },
  phases: ["action", "buy"],
});

export type Ctx = ContextOf<typeof g>;
export type State = StateOf<typeof g>;
export type View = ViewOf<typeof g>;

export const decks = g.pool(card, { perSeat: true, contents: (view, owner) => view.players[owner].owned });

export function roundOf({ flow }: State | View): number {
  return Math.ceil(flow.turn / flow.seats);
}
