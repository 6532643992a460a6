import { z } from "turnlog";
import { perSeat, rules, Seat, secret } from "turnlog/kit";

const RANKS = ["9", "10", "J", "Q", "K", "A"];
const DECK = ["♠", "♥", "♦", "♣"].flatMap((suit) => RANKS.map((rank) => rank + suit));
const HAND_SIZE = 5;
const SEATS = [{ name: "South" }, { name: "North" }];

const suitOf = (card: string) => card.slice(-1);
const rankOf = (card: string) => RANKS.indexOf(card.slice(0, -1));

const Card = z.enum(DECK);
const card = secret(Card);

const g = rules({
  state: {
    hands: perSeat(z.array(card.hidden("owner"))),
    /** Every card played so far. After an odd number, the last is the lead of a trick. */
    played: z.array(card.open),
    tricks: perSeat(z.int()),
  },
});

const deck = g.pool(card, { contents: () => DECK, spare: true });

const cardPlayed = g.event("cardPlayed", {
  fields: { player: Seat, card: card.open },
  reduce({ hands, played }, { player, card }) {
    hands[player] = hands[player].filter((held) => held !== card);
    played.push(card);
  },
  text: ({ player, card }) => `${SEATS[player].name} plays ${card}.`,
});

const trickWon = g.event("trickWon", {
  fields: { player: Seat },
  reduce({ tricks }, { player }) {
    tricks[player]++;
  },
  text: ({ player }) => `${SEATS[player].name} takes the trick.`,
});

const play = g.command("play", {
  fields: { card: Card },
  options: ({ hands }, player) => ({ card: hands[player] }),
  refuse({ hands, played }, { card }, player) {
    const led = played.length % 2 === 1 ? suitOf(played[played.length - 1]) : suitOf(card);
    if (suitOf(card) === led || hands[player].every((held) => suitOf(held) !== led)) return undefined;
    return { code: "follow-suit", message: `You must follow ${led}.` };
  },
  label: ({ card }) => `Play ${card}`,
  effect(ctx, { card }) {
    const { state, player } = ctx;
    ctx.emit(cardPlayed, { player, card });
    if (state.played.length % 2 === 1) return ctx.nextTurn();
    const lead = state.played[state.played.length - 2];
    const winner = suitOf(card) === suitOf(lead) && rankOf(card) > rankOf(lead) ? player : 1 - player;
    ctx.emit(trickWon, { player: winner });
    if (state.hands[winner].length > 0) ctx.nextTurn(winner);
    else ctx.end({ winners: [state.tricks[0] > state.tricks[1] ? 0 : 1], scores: [...state.tricks] });
  },
});

export default g.game({
  name: "five-tricks",
  rulesVersion: 1,
  summary: "Five cards each. Follow suit if you can, and take the most tricks",
  players: SEATS.length,
  seats: SEATS,
  start(_, random) {
    const cards = random.shuffle(DECK);
    return { hands: SEATS.map(() => cards.splice(0, HAND_SIZE)), played: [], tricks: [0, 0] };
  },
  parts: { deck, cardPlayed, trickWon, play },
});
