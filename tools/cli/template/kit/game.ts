import { z } from "turnlog";
import { perSeat, rules, Seat, secret } from "turnlog/kit";

// Be the first to empty your hand. Beat the last card with a higher one, or pass: that clears the pile, but you draw.
// A multiple of five lets you give a card to your rival.
const DECK = Array.from({ length: 20 }, (_, index) => index + 1);
const NAMES = ["A", "B"];

const Card = z.int().min(1).max(DECK.length);
const card = secret(Card);

// Each place says who sees its cards. The views, the log and what bots may imagine all follow from that.
const g = rules({
  state: {
    deck: z.array(card.hidden()),
    hands: perSeat(z.array(card.hidden("owner"))),
    pile: z.array(card.open),
    cleared: z.array(card.open),
  },
});
const cards = g.pool(card, { contents: () => DECK });

// Events are facts. `reduce` has no rules and no dice, so that an old record still replays as it happened.
const played = g.event("played", {
  fields: { player: Seat, card: card.open },
  reduce(s, e) {
    s.hands[e.player] = s.hands[e.player].filter((held) => held !== e.card);
    s.pile.push(e.card);
  },
  text: (e) => `${NAMES[e.player]} plays ${e.card}.`,
});
const gave = g.event("gave", {
  fields: { from: Seat, to: Seat, card: card.hidden("from", "to") },
  reduce(s, e) {
    s.hands[e.from] = s.hands[e.from].filter((held) => held !== e.card);
    s.hands[e.to].push(e.card);
  },
  text: (e) => `${NAMES[e.from]} gives ${e.card ?? "a card"} to ${NAMES[e.to]}.`,
});
const passed = g.event("passed", {
  fields: { player: Seat, drawn: z.array(card.hidden("player")) },
  reduce(s, e) {
    s.cleared.push(...s.pile.splice(0));
    s.deck.splice(0, e.drawn.length);
    s.hands[e.player].push(...e.drawn);
  },
  text: (e) => `${NAMES[e.player]} passes${e.drawn.map((drawn) => `, and draws ${drawn ?? "a card"}`).join("")}.`,
});

// Commands, decisions and tasks hold the rules.
const play = g.command("play", {
  fields: { card: Card },
  options: (s, player) => ({ card: s.hands[player] }),
  refuse({ pile }, { card }) {
    const last = pile.at(-1) ?? 0;
    if (card < last) return { code: "too-low", message: `Beat the ${last}, or pass.` };
  },
  effect(ctx, { card }) {
    ctx.emit(played, { player: ctx.player, card });
    if (card % 5 === 0) ctx.ask(give, ctx.player);
    ctx.later(endTurn);
  },
});
const pass = g.command("pass", {
  when: (s) => s.pile.length > 0,
  effect(ctx) {
    ctx.emit(passed, { player: ctx.player, drawn: ctx.state.deck.slice(0, 1) });
    ctx.nextTurn();
  },
});
const give = g.decision("give", {
  prompt: "Give a card to your rival",
  fields: { card: Card },
  options: (s, player) => ({ card: s.hands[player] }),
  effect: (ctx, { card }) => ctx.emit(gave, { from: ctx.player, to: 1 - ctx.player, card }),
});
const endTurn = g.task("endTurn", {
  effect(ctx) {
    if (ctx.state.hands[ctx.player].length === 0) ctx.end({ winners: [ctx.player] });
    else ctx.nextTurn();
  },
});

export default g.game({
  name: "my-game",
  rulesVersion: 1,
  players: 2,
  setup: { handSize: z.int().min(1).max(8).default(5) },
  start({ handSize }, random) {
    const deck = random.shuffle(DECK);
    return { hands: NAMES.map(() => deck.splice(0, handSize)), deck, pile: [], cleared: [] };
  },
  parts: { cards, played, gave, passed, play, pass, give, endTurn },
  invariants: {
    "the pile climbs": ({ pile }) => pile.every((card, index) => index === 0 || card > pile[index - 1]),
  },
  seats: NAMES.map((name) => ({ name })),
  scene: ({ deck, hands, pile }) => ({
    status: `${deck.length} cards in the deck`,
    hands: [
      { title: "Pile", cards: pile.map(face) },
      ...hands.map((hand, seat) => ({ title: NAMES[seat], cards: hand.map(face) })),
    ],
  }),
});

function face(card: number | null) {
  return card === null ? {} : { text: String(card), choice: card };
}
