import { z } from "@turnlog/engine";
import { amount, orderOf, Seat, setOf } from "@turnlog/kit";
import { borrowed, looked, played, reordered, scrapped, shown } from "./events.ts";
import { Card, type Ctx, card, g, type State, type View } from "./state.ts";
import { add, discard, draw, gain, topCards } from "./verbs.ts";

// Each card's price, text and rule, followed by the questions that it asks.

export interface CardRule {
  readonly cost: number;
  readonly text: string;
  readonly coins?: number;
  readonly points?: number;
  /** What an action card does. */
  play?(ctx: Ctx): void;
  /** What an attack does to each rival who does not block it. */
  hit?(ctx: Ctx, rival: number): void;
}

const treasure = (cost: number, coins: number): CardRule => ({ cost, coins, text: `Worth $${coins}.` });
const ship = (cost: number, points: number): CardRule => ({ cost, points, text: `Scores ${points}.` });

const breakwater: CardRule = {
  cost: 2,
  text: "+2 cards. When attacked, you may show this from your hand to be safe.",
  play: (ctx) => add(ctx, { cards: 2 }),
};
const attack = g.task("attack", {
  args: { with: card.named, rival: Seat },
  effect(ctx, args) {
    // Whoever owns a breakwater is asked, even with none in hand, since being skipped would tell.
    if (ctx.state.players[args.rival].owned.includes("breakwater")) ctx.ask(block, args.rival, { against: args.with });
    else CARDS[args.with].hit?.(ctx, args.rival);
  },
});
const block = g.decision("block", {
  prompt: "Show a breakwater?",
  args: { against: card.named },
  fields: { show: z.boolean() },
  options: (s, player) => ({ show: s.players[player].hand.includes("breakwater") ? [true, false] : [false] }),
  label: ({ show }) => (show ? "Show the breakwater" : "Take the attack"),
  effect(ctx, { show }, { against }) {
    if (show) ctx.emit(shown, { player: ctx.player, card: "breakwater" });
    else CARDS[against].hit?.(ctx, ctx.player);
  },
});

const sieve: CardRule = {
  cost: 2,
  text: "+1 action. Discard any number of cards, and draw as many.",
  play(ctx) {
    add(ctx, { actions: 1 });
    ctx.ask(sift, ctx.player);
  },
};
const sift = g.decision("sift", {
  prompt: "Discard any number of cards, to draw as many",
  fields: { cards: setOf(Card) },
  options: (s, player) => ({ cards: { from: s.players[player].hand } }),
  label: ({ cards }) => `Discard ${listed(cards)}`,
  effect(ctx, { cards }) {
    discard(ctx, ctx.player, cards);
    draw(ctx, ctx.player, cards.length);
  },
});

const tavern: CardRule = {
  cost: 3,
  text: "+1 card, +2 actions.",
  play: (ctx) => add(ctx, { cards: 1, actions: 2 }),
};

const fishwife: CardRule = {
  cost: 3,
  text: "+$2, +1 buy.",
  play: (ctx) => add(ctx, { coins: 2, buys: 1 }),
};

const spyglass: CardRule = {
  cost: 3,
  text: "+1 action. Put the top 3 cards of your deck in any order, then draw 1.",
  play(ctx) {
    const { player } = ctx;
    add(ctx, { actions: 1 });
    const cards = topCards(ctx, player, 3).slice(ctx.state.players[player].top.length);
    if (cards.length > 0) ctx.emit(looked, { player, cards });
    ctx.ask(reorder, player);
  },
};
const reorder = g.decision("reorder", {
  prompt: "Order the top of your deck. You draw the first",
  fields: { cards: orderOf(Card) },
  when: (s, player) => s.players[player].top.length > 0,
  options: ({ players }, player) => ({ cards: { from: players[player].top, count: players[player].top.length } }),
  label: ({ cards }) => `Put back ${listed(cards)}`,
  effect(ctx, { cards }) {
    ctx.emit(reordered, { player: ctx.player, cards });
    draw(ctx, ctx.player, 1);
  },
});

const bonfire: CardRule = {
  cost: 3,
  text: "+$2. Everyone at once may scrap a card from their hand.",
  play(ctx) {
    add(ctx, { coins: 2 });
    ctx.ask(burn, ctx.around());
  },
};
const burn = g.simultaneous("burn", {
  prompt: "You may scrap a card",
  fields: { cards: setOf(Card) },
  options: (s, player) => ({ cards: { from: s.players[player].hand, max: 1 } }),
  label: ({ cards }) => `Scrap ${listed(cards)}`,
  effect(ctx, answers) {
    for (const { player, cards } of answers) for (const card of cards) ctx.emit(scrapped, { player, card });
  },
});

const lender: CardRule = {
  cost: 3,
  text: "+1 card, +1 action. Borrow up to $3. Each $1 owed scores -1.",
  play(ctx) {
    add(ctx, { cards: 1, actions: 1 });
    ctx.ask(borrow, ctx.player);
  },
};
const borrow = g.decision("borrow", {
  prompt: "Borrow coins, for a point each",
  fields: { coins: amount() },
  options: () => ({ coins: { min: 0, max: 3 } }),
  label: ({ coins }) => `Borrow $${coins}`,
  effect(ctx, { coins }) {
    if (coins > 0) ctx.emit(borrowed, { player: ctx.player, debt: ctx.state.players[ctx.player].debt + coins });
    add(ctx, { coins });
  },
});

const ferry: CardRule = {
  cost: 4,
  text: "Gain a card that costs up to $5.",
  play: (ctx) => ctx.ask(take, ctx.player, { budget: 5 }),
};
const take = g.decision("take", {
  prompt: "Gain a card",
  args: { budget: z.int() },
  fields: { card: Card },
  options: (s, _player, { budget }) => ({ card: forSale(s, budget) }),
  label: ({ card }) => `Gain ${card}`,
  effect: (ctx, { card }) => gain(ctx, ctx.player, card),
});

const captain: CardRule = {
  cost: 4,
  text: "You may play an action card from your hand twice.",
  play: (ctx) => ctx.ask(order, ctx.player),
};
const order = g.decision("order", {
  prompt: "You may play an action card twice",
  fields: { cards: setOf(Card) },
  options: (s, player) => ({ cards: { from: s.players[player].hand.filter(isAction), max: 1 } }),
  label: ({ cards }) => `Play ${listed(cards)} twice`,
  effect(ctx, { cards }) {
    if (cards.length === 0) return;
    ctx.emit(played, { player: ctx.player, cards });
    ctx.later(obey, { card: cards[0] });
    ctx.later(obey, { card: cards[0] });
  },
});
const obey = g.task("obey", {
  args: { card: card.named },
  effect: (ctx, { card }) => follow(ctx, card),
});

const shipwright: CardRule = {
  cost: 5,
  text: "Scrap a card from your hand. Gain one that costs up to $3 more.",
  play: (ctx) => ctx.ask(refit, ctx.player),
};
const refit = g.decision("refit", {
  prompt: "Scrap a card, to gain one that costs up to $3 more",
  fields: { card: Card },
  options: (s, player) => ({ card: s.players[player].hand }),
  label: ({ card }) => `Scrap ${card}`,
  effect(ctx, { card }) {
    ctx.emit(scrapped, { player: ctx.player, card });
    ctx.ask(take, ctx.player, { budget: CARDS[card].cost + 3 });
  },
});

const trawler: CardRule = {
  cost: 5,
  text: "+3 cards.",
  play: (ctx) => add(ctx, { cards: 3 }),
};

const chandler: CardRule = {
  cost: 6,
  text: "+1 action. Choose +2 cards, or +$2 and +1 buy.",
  play(ctx) {
    add(ctx, { actions: 1 });
    ctx.ask(stock, ctx.player);
  },
};
const stock = g.decision("stock", {
  prompt: "Choose one",
  fields: { with: z.enum(["cards", "coins"]) },
  options: () => ({ with: ["cards", "coins"] }),
  label: (answer) => (answer.with === "cards" ? "+2 cards" : "+$2, +1 buy"),
  effect: (ctx, answer) => add(ctx, answer.with === "cards" ? { cards: 2 } : { coins: 2, buys: 1 }),
});

const pirate: CardRule = {
  cost: 5,
  text: "+$2. Attack: each rival discards down to 3 cards.",
  play: (ctx) => add(ctx, { coins: 2 }),
  hit: (ctx, rival) => ctx.ask(jettison, rival),
};
const jettison = g.decision("jettison", {
  prompt: "Discard down to 3 cards",
  fields: { cards: setOf(Card) },
  when: (s, player) => s.players[player].hand.length > 3,
  options: ({ players }, player) => ({ cards: { from: players[player].hand, count: players[player].hand.length - 3 } }),
  label: ({ cards }) => `Discard ${listed(cards)}`,
  effect: (ctx, { cards }) => discard(ctx, ctx.player, cards),
});

const siren: CardRule = {
  cost: 6,
  text: "+2 cards. Attack: each rival gains a wreck.",
  play: (ctx) => add(ctx, { cards: 2 }),
  hit: (ctx, rival) => gain(ctx, rival, "wreck"),
};

export const CARDS: Readonly<Record<Card, CardRule>> = {
  ...{ shell: treasure(0, 1), pearl: treasure(4, 2), amber: treasure(7, 4) },
  ...{ raft: ship(2, 1), sloop: ship(6, 3), galleon: ship(10, 7), wreck: ship(0, -1) },
  ...{ breakwater, sieve, tavern, fishwife, spyglass, bonfire, lender },
  ...{ ferry, captain, shipwright, trawler, chandler, pirate, siren },
};

export const cardParts = { attack, block, sift, reorder, burn, borrow, take, order, obey, refit, stock, jettison };

/** Does what an action card says. */
export function follow(ctx: Ctx, card: Card): void {
  CARDS[card].play?.(ctx);
  if (CARDS[card].hit) for (const rival of ctx.around().slice(1)) ctx.later(attack, { with: card, rival });
}

export function isAction(card: Card): boolean {
  return CARDS[card].play !== undefined;
}

const PRICES = Card.options.map((card) => ({ card, cost: CARDS[card].cost }));

export function forSale({ market }: State | View, budget: number): Card[] {
  return PRICES.filter(({ card, cost }) => cost <= budget && market[card]).map(({ card }) => card);
}

/** The coins or the points on some cards. A card face down counts nothing. */
export function total(cards: readonly (Card | null)[], value: "coins" | "points"): number {
  return cards.reduce((sum, card) => sum + ((card && CARDS[card][value]) ?? 0), 0);
}

function listed(cards: readonly Card[]): string {
  return cards.join(", ") || "nothing";
}
